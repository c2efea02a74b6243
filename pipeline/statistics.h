#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rastrum {

// The steps of the stages, in the order that work passes through them.
enum class Step { kCull, kVertices, kAssemble, kClip, kSetUp, kCover, kTest, kShade, kResolve };

struct StepName {
  std::string_view stage, step, input, output;
};

inline constexpr std::array<StepName, 9> kStepNames{{
    {"VertexProcessor", "cull", "clusters", "clusters"},
    {"VertexProcessor", "transform", "vertices", "vertices"},
    {"PrimitiveAssembler", "assemble", "primitives", "primitives"},
    {"Clipper", "clip", "primitives", "primitives"},
    {"Rasterizer", "set up", "primitives", "primitives"},
    {"Rasterizer", "cover", "primitives", "samples"},
    {"FragmentProcessor", "test", "samples", "samples"},
    {"FragmentProcessor", "shade", "samples", "samples"},
    {"Framebuffer", "resolve", "samples", "pixels"},
}};

// What each step did, summed over threads. Work that tiles repeat is counted each time.
struct Statistics {
  struct Entry {
    double seconds = 0;
    uint64_t in = 0, out = 0;  // In the units that kStepNames gives.
  };

  std::array<Entry, kStepNames.size()> steps{};

  Entry& operator[](Step step) { return steps[static_cast<size_t>(step)]; }
  const Entry& operator[](Step step) const { return steps[static_cast<size_t>(step)]; }
};

}  // namespace rastrum
