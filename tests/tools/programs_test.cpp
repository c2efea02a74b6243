#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include <rastrum/pipeline/image/decode.h>

#include "support/catch.h"
#include "support/temporary_folder.h"

namespace rastrum::test {
namespace {

constexpr Rgba8 kRed{255, 0, 0, 255}, kBlack{0, 0, 0, 255};

// Runs the programs as a user does, in a folder that holds a model and a scene.
struct Shell : TemporaryFolder {
  Shell() {
    write("in/shape.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 2 3 4\nl 1 4\n");
    // The first camera sees red, and the second looks away.
    write("scene.json",
          R"({"size": [32, 24], "materials": {"red": {"shading": "unlit", "diffuse": [1, 0, 0]}},
      "cameras": [{"eye": [0, 0, 3], "target": [0, 0, 0]}, {"eye": [0, 0, 3], "target": [0, 0, 9]}],
      "meshes": {"m": {"positions": [[-1, -1, 0], [1, -1, 0], [0, 1, 0]]}}, "nodes": [{"mesh": "m", "material": "red"}]})");
  }

  // Returns the exit status.
  int run(std::string_view arguments, std::string_view program = RASTRUM_PROGRAM) {
    setenv("FOLDER", path().c_str(), 1);
    setenv("PROGRAM", std::string(program).c_str(), 1);
    setenv("GALLERY", RASTRUM_GALLERY, 1);
    const int status =
        std::system(fmt::format(R"(cd "$FOLDER" && "$PROGRAM" {} >out 2>err)", arguments).c_str());
    out = read("out");
    err = read("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  Image picture(std::string_view name) const { return decode_image(read(name), name); }
  Rgba8 centre(std::string_view name) const {
    const Image image = picture(name);
    return image.at(image.width() / 2, image.height() / 2);
  }
  bool printed_one_line() const { return out.empty() && std::count(err.begin(), err.end(), '\n') == 1; }

  std::string out, err;
};

TEST_CASE_METHOD(Shell, "a model is framed, lit and written to the current folder, silently") {
  REQUIRE(run("render in/shape.obj") == 0);
  CHECK((out + err).empty());
  const Image image = picture("shape.png");
  CHECK((image.width() == 1024 && image.height() == 768));
  CHECK(centre("shape.png").r > image.at(0, 0).r + 50);
}

TEST_CASE_METHOD(Shell, "options choose the camera and the size") {
  REQUIRE(run("render scene.json") == 0);
  CHECK(centre("scene.png") == kRed);
  REQUIRE(run("render scene.json --camera 1 --size 010x7 --samples 4 -o 'away é.PNG'") == 0);
  CHECK(centre("away é.PNG") == kBlack);
  CHECK(picture("away é.PNG").width() == 10);
}

TEST_CASE_METHOD(Shell, "threads, instruction sets and coverage loops change no pixel") {
  REQUIRE(run("render in/shape.obj --size 99x77 -o a.png") == 0);
  const std::string options = GENERATE(
      "--threads 1 --simd portable", "--threads 5 --simd auto", "--triangle-loop scanline",
      "--triangle-loop bounding-box --line-algorithm dda --line-clipper liang-barsky --no-guard-band");
  REQUIRE(run("render in/shape.obj --size 99x77 -o b.png " + options) == 0);
  CHECK(picture("a.png") == picture("b.png"));
}

TEST_CASE_METHOD(Shell, "bench takes the cameras in turn, saves the last frame and counts each stage") {
  const int frames = GENERATE(3, 4);
  REQUIRE(run(fmt::format("bench scene.json --frames {} --json -o last.png", frames)) == 0);
  CHECK(centre("last.png") == (frames == 3 ? kRed : kBlack));
  const auto results = nlohmann::json::parse(out);
  CHECK(results.at("frame_ms").size() == static_cast<size_t>(frames));
  CHECK(results.at("stages").at(0).at("in").get<int>() == 1);
  REQUIRE(run("bench scene.json --frames 1") == 0);
  CHECK_THAT(out, ContainsSubstring("FragmentProcessor"));
}

TEST_CASE_METHOD(Shell, "help and version succeed") {
  for (const char* arguments : {"--help", "render --help", "info --help", "bench --help"}) {
    CHECK(run(arguments) == 0);
    CHECK_THAT(out, ContainsSubstring("Examples:"));
  }
  CHECK((run("teach --help") == 0 && out.find("--answer") == std::string::npos));
  CHECK(run("--version") == 0);
  CHECK(out.starts_with("rastrum "));
}

TEST_CASE_METHOD(Shell, "wrong usage is one line and status 2") {
  for (const char* arguments :
       {"", "paint", "render", "render scene.json --size 10", "render scene.json --size 0x10",
        "render scene.json --size 10x16385", "render scene.json --samples 3",
        "render scene.json --threads -1", "render scene.json --simd mmx", "render scene.json --colour",
        "render scene.json -o scene.json", "render scene.json --asset-root nowhere",
        "bench scene.json --frames 0"}) {
    CAPTURE(arguments);
    CHECK(run(arguments) == 2);
    CHECK(printed_one_line());
  }
}

TEST_CASE_METHOD(Shell, "a bad input or output is one line and status 1, and harms no earlier picture") {
  write("kept.png", "earlier");
  write("empty.stl", "");
  write("bad.obj", "v 1 2\n");
  write("bad.json", R"({"two\nlines": 1})");
  for (const char* arguments :
       {"gone.obj -o kept.png", "bad.obj -o kept.png", "bad.json -o kept.png", "empty.stl -o kept.png",
        "scene.json --camera 2 -o kept.png", "scene.json -o nowhere/a.png"}) {
    CAPTURE(arguments);
    CHECK(run(fmt::format("render {}", arguments)) == 1);
    CHECK(printed_one_line());
    CHECK(read("kept.png") == "earlier");
  }
}

TEST_CASE_METHOD(Shell, "a missing library is a warning, or with --strict an error") {
  write("m.obj", "mtllib gone.mtl\n" + read("in/shape.obj"));
  CHECK(run("render m.obj --size 8x8 --strict") == 1);
  CHECK(!std::filesystem::exists(path() / "m.png"));
  CHECK(run("render m.obj --size 8x8") == 0);
  CHECK(err == "rastrum: warning: m.obj:1: cannot find \"gone.mtl\"\n");
  CHECK(picture("m.png").width() == 8);
}

TEST_CASE_METHOD(Shell, "the picture never replaces one of the model's images, drawn or not") {
  REQUIRE(run("render scene.json -o m.png") == 0);
  const std::string texture = read("m.png");
  write("m.mtl", GENERATE("newmtl a\nmap_Kd m.png\n", "newmtl a\nbump m.png\n"));
  write("m.obj", "mtllib m.mtl\nusemtl a\n" + read("in/shape.obj"));
  CHECK(run("render m.obj") == 1);
  CHECK_THAT(err, ContainsSubstring("choose another name with -o"));
  CHECK(read("m.png") == texture);
}

TEST_CASE_METHOD(Shell, "the bundled scene draws without a warning") {
  REQUIRE(run(R"(render "$GALLERY/spot.json" --size 160x80 --strict)") == 0);
  CHECK(centre("spot.png").r > 128);
}

TEST_CASE_METHOD(Shell, "the library example draws its triangle") {
  REQUIRE(run("", RASTRUM_EXAMPLE) == 0);
  const Image image = picture("triangle.png");
  CHECK(image.at(0, 0) == kBlack);
  CHECK(image.at(140, 425).r > 220);
  CHECK(image.at(500, 425).g > 220);
  CHECK(image.at(320, 60).b > 220);
}

}  // namespace
}  // namespace rastrum::test
