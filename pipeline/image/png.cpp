// Bands of rows are filtered and deflated apart, in the cache and on all threads, and each becomes one IDAT
// chunk. Together the chunks hold a single zlib stream (RFC 1950).

#include <algorithm>
#include <functional>
#include <memory>
#include <string>

#include <isa-l/igzip_lib.h>
#include <tbb/parallel_for.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/png.h>

namespace rastrum {
namespace {

using namespace std::string_literals;

constexpr size_t kBandBytes = size_t{256} << 10;

struct Band {
  std::string chunk;
  uint32_t adler = 1;  // The checksum of the filtered bytes,
  size_t length = 0;   // and their number.
};

// The Adler-32 checksum of some bytes and then a band's. Its low half is 1 plus the sum of the bytes, and its
// high half the sum of the low half's values so far.
uint32_t extend_adler(uint32_t adler, const Band& band) {
  constexpr uint64_t kModulus = 65521;
  const uint64_t sum = (adler & 0xFFFF) + kModulus - 1;
  const uint64_t high = (adler >> 16) + (band.adler >> 16) + sum * band.length;
  return (high % kModulus) << 16 | (sum + (band.adler & 0xFFFF)) % kModulus;
}

class BandEncoder {
 public:
  explicit BandEncoder(const Image& image) : image_(image) {}

  Band encode(int top, int bottom) {
    filter(top, bottom);
    return {png_chunk("IDAT", deflate(bottom == image_.height())),
            isal_adler32(1, filtered_.data(), filtered_.size()), filtered_.size()};
  }

 private:
  // When ISA-L's level 1 starts without history, it hashes a register that still holds the stream's address
  // (`write_first_byte` in igzip_icf_body_h1_gr_bt.asm), and its output varies from run to run. So the first
  // byte goes ahead in a stored block (RFC 1951, 3.2.4), and is the history for the rest.
  std::string_view deflate(bool is_last) {
    const std::string stored = "\x00\x01\x00\xFE\xFF"s + static_cast<char>(filtered_[0]);
    deflated_.resize(2 * filtered_.size() + 1024);  // No code takes more than 15 bits a byte.
    std::ranges::copy(stored, deflated_.begin());
    isal_deflate_init(stream_.get());
    stream_->level = 1;
    stream_->level_buf = workspace_.data();
    stream_->level_buf_size = workspace_.size();
    stream_->flush = FULL_FLUSH;  // Ends on a whole byte, so that the next band can follow.
    stream_->end_of_stream = is_last ? 1 : 0;
    stream_->next_in = &filtered_[1];
    stream_->avail_in = filtered_.size() - 1;
    stream_->next_out = reinterpret_cast<uint8_t*>(&deflated_[stored.size()]);
    stream_->avail_out = deflated_.size() - stored.size();
    if (isal_deflate_set_dict(stream_.get(), filtered_.data(), 1) != COMP_OK ||
        isal_deflate(stream_.get()) != COMP_OK || stream_->avail_in != 0 || stream_->avail_out == 0) {
      throw Error("the picture cannot be compressed");
    }
    return {deflated_.data(), stored.size() + stream_->total_out};
  }

  // The Up filter, a difference from the row above, is cheap and suits rendered pictures.
  void filter(int top, int bottom) {
    constexpr uint8_t kNone = 0, kUp = 2;
    const size_t length = image_.width() * sizeof(Rgba8);
    const auto bytes_of = [&](int y) { return reinterpret_cast<const uint8_t*>(image_.row(y).data()); };
    filtered_.resize((length + 1) * (bottom - top));
    uint8_t* out = filtered_.data();
    for (int y = top; y < bottom; ++y, out += length) {
      *out++ = y == 0 ? kNone : kUp;
      if (y == 0) {
        std::copy_n(bytes_of(y), length, out);
      } else {
        std::transform(bytes_of(y), bytes_of(y) + length, bytes_of(y - 1), out, std::minus<uint8_t>());
      }
    }
  }

  const Image& image_;
  std::unique_ptr<isal_zstream> stream_ = std::make_unique<isal_zstream>();
  AlignedVector<uint8_t> workspace_ = AlignedVector<uint8_t>(ISAL_DEF_LVL1_DEFAULT), filtered_;
  Bytes deflated_;
};

}  // namespace

Bytes encode_png(const Image& image) {
  const int rows = static_cast<int>(kBandBytes / (image.width() * sizeof(Rgba8)));
  std::vector<Band> bands(divide_up(image.height(), rows));
  tbb::parallel_for(tbb::blocked_range<int>(0, static_cast<int>(bands.size()), 4), [&](const auto& range) {
    BandEncoder encoder(image);
    for (int i = range.begin(); i < range.end(); ++i)
      bands[i] = encoder.encode(i * rows, std::min((i + 1) * rows, image.height()));
  });

  const std::string rgba8_not_interlaced = "\x08\x06\0\0\0"s, zlib_header = "\x78\x01";
  Bytes png;
  const auto append = [&](std::string_view bytes) { png.insert(png.end(), bytes.begin(), bytes.end()); };
  append(kPngSignature);
  append(png_chunk("IHDR", big_endian(image.width()) + big_endian(image.height()) + rgba8_not_interlaced));
  append(png_chunk("IDAT", zlib_header));
  uint32_t adler = 1;
  for (const Band& band : bands) {
    append(band.chunk);
    adler = extend_adler(adler, band);
  }
  append(png_chunk("IDAT", big_endian(adler)));
  append(png_chunk("IEND", ""));
  return png;
}

void write_png(const std::filesystem::path& file, const Image& image) { write_file(file, encode_png(image)); }

}  // namespace rastrum
