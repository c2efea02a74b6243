#pragma once

// Observers that keep records. Give one to Renderer::render for each pass of a frame, on the same
// framebuffer. The record must outlive it.

#include <memory>

#include <rastrum/pipeline/observer/observer.h>
#include <rastrum/pipeline/observer/records.h>

namespace rastrum {

std::unique_ptr<Observer> watch_frame(FrameRecord& record);
// The same without FrameRecord::pixels, which take most of the time unless the primitives are tiny.
std::unique_ptr<Observer> watch_primitives(FrameRecord& record);

// For one pass: PixelSummary::primitive alone, row after row, which takes far less time and memory.
std::unique_ptr<Observer> watch_last_writes(std::vector<int>& primitives);

// Drawing throws Error if the picture has no such pixel.
std::unique_ptr<Observer> watch_pixel(int x, int y, PixelRecord& record);

// The primitive with this index in the mesh of each draw that has this tag.
std::unique_ptr<Observer> watch_primitive(uint32_t tag, uint32_t primitive, PrimitiveRecord& record);

}  // namespace rastrum
