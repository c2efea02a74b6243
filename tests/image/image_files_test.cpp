#include <bit>
#include <csignal>
#include <random>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <rastrum/pipeline/image/decode.h>
#include <rastrum/pipeline/image/png.h>

#include "support/catch.h"
#include "support/temporary_folder.h"

namespace rastrum::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

Image noise(int width, int height) {
  Image image(width, height);
  std::mt19937 random(1);
  for (int y = 0; y < height; ++y) {
    for (Rgba8& pixel : image.row(y)) pixel = std::bit_cast<Rgba8>(static_cast<uint32_t>(random()));
  }
  return image;
}

TEST_CASE("a PNG decodes to the pixels that were encoded, even if they do not compress") {
  const auto [width, height] =
      GENERATE(std::pair(1, 1), std::pair(17, 3), std::pair(1, 300), std::pair(700, 500));
  const Image image = noise(width, height);
  CHECK(decode_image(encode_png(image), "noise") == image);
}

TEST_CASE("a PNG ends with the chunk and checksum that the standard gives") {
  const Bytes png = encode_png(noise(2, 2));
  CHECK(std::string_view(png.data(), png.size()).ends_with("IEND\xAE\x42\x60\x82"));
}

TEST_CASE("a PNG's bytes do not depend on where the encoder lies in memory") {
  // The bytes from the third on recur. Without history, ISA-L finds that match only at some addresses.
  Image image(30, 1);
  std::ranges::fill(image.row(0), Rgba8{0, 0, 0, 0});
  std::ranges::copy(std::array<Rgba8, 4>{{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 2, 3, 4}, {5, 6, 7, 8}}},
                    image.row(0).begin());
  const Bytes first = encode_png(image);
  std::vector<Bytes> spacers;
  int same = 0;
  for (int i = 0; i < 500; ++i) {
    spacers.emplace_back(70'000);
    same += encode_png(image) == first ? 1 : 0;
  }
  CHECK(same == 500);
}

TEST_CASE("a PNG with a changed bit in its header or pixels is refused") {
  const Bytes png = encode_png(noise(4, 4));
  for (size_t place = 0; place < png.size() - 12; ++place) {
    Bytes damaged = png;
    damaged[place] ^= 1;
    CHECK_THROWS_WITH(decode_image(damaged, "damaged.png"), ContainsSubstring("damaged.png: "));
  }
}

TEST_CASE("a PNG's index past its palette is opaque black") {
  const auto zlib_stream = "\x78\x01\x01\x03\x00\xFC\xFF\x00\x00\xC8\x00\xCB\x00\xC9"sv;  // Of 0, 0 and 200.
  const std::string png = std::string(kPngSignature) + png_chunk("IHDR", "\0\0\0\2\0\0\0\1\x08\3\0\0\0"sv) +
                          png_chunk("PLTE", "\1\2\3") + png_chunk("IDAT", zlib_stream) +
                          png_chunk("IEND", "");
  const Image image = decode_image(png, "palette.png");
  CHECK(image.at(0, 0) == Rgba8{1, 2, 3, 255});
  CHECK(image.at(1, 0) == Rgba8{0, 0, 0, 255});
}

TEST_CASE("a PNG cut off before its end is refused by name") {
  const Bytes png = encode_png(noise(4, 4));
  for (size_t size = 0; size < png.size() - 12; ++size) {
    CHECK_THROWS_WITH(decode_image(std::span(png).first(size), "cut.png"), ContainsSubstring("cut.png: "));
  }
}

TEST_CASE("an image past the size limit is refused from its header") {
  Bytes png = encode_png(noise(1, 1));
  png[18] = 0x41;  // The width's second lowest byte.
  CHECK_THROWS_WITH(decode_image(png, "wide.png"), ContainsSubstring("16384"));
}

TEST_CASE("writing replaces a file, keeps its permissions and leaves nothing else") {
  const TemporaryFolder folder;
  fs::permissions(folder.write("a", "earlier"), fs::perms::owner_read | fs::perms::owner_write);
  write_file(folder / "a", "later"sv);
  CHECK(folder.read("a") == "later");
  CHECK(fs::status(folder / "a").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a write that fails half way leaves the earlier file whole") {
  const TemporaryFolder folder;
  folder.write("a", "earlier");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{100, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  std::string message;
  setrlimit(RLIMIT_FSIZE, &tight);
  try {
    write_file(folder / "a", std::string(1000, 'x'));
  } catch (const std::exception& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  CHECK_THAT(message, ContainsSubstring("a: cannot be written"));
  CHECK(folder.read("a") == "earlier");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("writing goes through a symbolic link, whether or not its target exists") {
  const TemporaryFolder folder;
  fs::create_symlink("target", folder / "link");
  for (const std::string_view content : {"first", "second"}) {
    write_file(folder / "link", content);
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(folder.read("target") == content);
  }
}

TEST_CASE("a pipe is written in place, and is not read") {
  const TemporaryFolder folder;
  const fs::path pipe = folder / "pipe";
  REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  write_file(pipe, "hello"sv);
  std::string received(5, ' ');
  CHECK(read(reader, received.data(), received.size()) == 5);
  close(reader);
  CHECK(received == "hello");
  CHECK(fs::is_fifo(pipe));
  CHECK_THROWS_WITH(read_file(pipe), ContainsSubstring("pipe or a device"));
}

TEST_CASE("files that cannot be read or written are named with the cause") {
  const TemporaryFolder folder;
  fs::create_symlink("loop", folder / "loop");
  CHECK_THROWS_WITH(read_file(folder / "absent"), ContainsSubstring("absent: cannot be read: No such file"));
  CHECK_THROWS_WITH(read_file(folder.path()), ContainsSubstring("Is a directory"));
  CHECK_THROWS_WITH(write_file(folder / "no/a", "x"sv),
                    ContainsSubstring("no/a: cannot be written: No such file"));
  CHECK_THROWS_WITH(write_file(folder.path(), "x"sv), ContainsSubstring("Is a directory"));
  CHECK_THROWS_WITH(write_file(folder / "loop", "x"sv), ContainsSubstring("loop: cannot be written"));
}

}  // namespace
}  // namespace rastrum::test
