#pragma once

// Blending from far to near at each sample, whatever order the fragments came in.

#include <algorithm>
#include <bit>
#include <span>

#include <rastrum/math/prefetch.h>
#include <rastrum/pipeline/shading/block_transfer.h>
#include <rastrum/pipeline/shading/z_buffer.h>
#include <rastrum/pipeline/stages/layers.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// Keeps the fragments of the blocks from `begin` to `end`. Neighbouring triangles of a surface share a layer.
template <class SampleCount>
HWY_NOINLINE void add_layers(const FragmentBatch& fragments, Blend blend, const DepthPlanes& depths,
                             const TileArea& tile, const CoverageBatch& coverage, int begin, int end,
                             SampleCount samples, Layers& out) {
  const z_buffer::DepthReader reader(depths, *tile.pattern, samples);
  const size_t room = out.count + (end - begin) * samples;
  if (room > out.layers.size()) {
    out.layers.resize(room);
    out.links.resize(room);
  }
  Layers::Layer* const layers = out.layers.data();
  Layers::Link* const links = out.links.data();
  int32_t count = out.count, arrivals = out.arrivals;
  for (int i = begin, first = 0; i < end; ++i) {
    const auto plane = reader.plane(primitive_of(coverage.places[i]));
    const auto block = reader.block(coverage.places[i]);
    const uint32_t pixels = pixels_of(coverage, i, samples);
    const Ints arrival = splat(2 * ++arrivals + (blend == Blend::kAdd ? 1 : 0));
    for (int sample = 0; sample < samples; ++sample) {
      const uint32_t covered = coverage.masks[i * samples + sample];
      if (samples > 1 && covered == 0) continue;
      Layers::Stack& stack = out.stacks[block.start / kBlockPixels + sample];
      const bool fresh = (stack.taken & covered) != 0;
      if (fresh) {
        links[count] = {stack.top, hn::GetLane(reader.bounded_at(plane, block, 0, 0))};
        stack = {count++, 0};
      }
      stack.taken |= covered;
      Layers::Layer& layer = layers[stack.top];
      int next = first;
      // put(lanes, to) writes one field of a part of the block.
      const auto fill = [&](int lane, auto part, const auto& put) RASTRUM_INLINE_LAMBDA {
        put(reader.bounded_at(plane, block, sample, lane), &layer.depth[lane]);
        put(arrival, &layer.arrival[lane]);
        put(part.unpack(load(&fragments.colors.red_blue[next])), &layer.red_blue[lane]);
        put(part.unpack(load(&fragments.colors.green_alpha[next])), &layer.green_alpha[lane]);
        next += part.count();
      };
      for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
        if (covered == kWholeBlock) {
          fill(lane, AllLanes(), [](auto lanes, auto* to) RASTRUM_INLINE_LAMBDA { store(lanes, to); });
        } else {
          fill(lane, SomeLanes{pixels >> lane & kAllLanes}, [&](auto lanes, auto* to) RASTRUM_INLINE_LAMBDA {
            store(select(mask_of(covered, lane), lanes,
                         fresh ? hn::Zero(hn::DFromV<decltype(lanes)>()) : load(to)),
                  to);
          });
        }
      }
    }
    first += std::popcount(pixels);
  }
  out.count = count;
  out.arrivals = arrivals;
}

using LayerStack = std::span<Layers::Layer*>;

// In the order of arrival.
HWY_INLINE LayerStack list_layers(Layers& layers, int32_t top) {
  std::vector<Layers::Layer*>& list = layers.sorting;
  list.clear();
  for (int32_t layer = top; layer >= 0; layer = layers.links[layer].below) {
    list.push_back(&layers.layers[layer]);
    prefetch(list.back(), sizeof(Layers::Layer));
  }
  std::reverse(list.begin(), list.end());
  return list;
}

// Orders whole layers from far to near, which mostly leaves no pixel to sort. A layer's place is the number
// of those before it: counting them has no branch to mispredict, but takes too long for a very deep stack.
HWY_INLINE void presort(const Layers& layers, LayerStack stack) {
  constexpr size_t kDeepest = 128;
  if (stack.size() < 4 || stack.size() > kDeepest) return;
  const int count = static_cast<int>(stack.size());
  std::array<Layers::Layer*, kDeepest> given;
  std::array<float, kDeepest> depths;
  for (int i = 0; i < count; ++i)
    depths[i] = layers.links[(given[i] = stack[i]) - layers.layers.data()].depth;
  for (int first = 0; first < count; first += kLanes) {
    const Ints own = as_ints(load(&depths[first])), number = lane_numbers() + splat(first);
    Ints before = splat(0);
    for (int other = 0; other < count; ++other) {
      const Ints yields_ties = hn::BroadcastSignBit(splat(other) - number);
      before -= hn::VecFromMask(kInt, as_ints(splat(depths[other])) > own + yields_ties);
    }
    const LaneValues places(before);
    for (int i = first; i < std::min(count, first + kLanes); ++i) stack[places[i - first]] = given[i];
  }
}

// Whether fragment a is blended after b.
HWY_INLINE Mask follows(Floats depth_a, Ints arrival_a, Floats depth_b, Ints arrival_b) {
  return hn::Or(where(depth_a < depth_b), hn::And(where(depth_a == depth_b), arrival_b < arrival_a));
}

HWY_INLINE bool far_to_near(LayerStack stack, int lane) {
  Floats nearest = splat(2.0F);
  Ints latest = splat(0);
  Mask disorder = mask_of(0);
  for (const Layers::Layer* layer : stack) {
    const Ints arrival = load(&layer->arrival[lane]);
    const Floats depth = load(&layer->depth[lane]);
    const Mask present = arrival > splat(0);
    disorder = hn::Or(disorder, hn::And(present, follows(nearest, latest, depth, arrival)));
    nearest = select(present, depth, nearest);
    latest = select(present, arrival, latest);
  }
  return bits_of(disorder) == 0;
}

HWY_INLINE void put_farther_first(Layers::Layer& a, Layers::Layer& b, int lane) {
  const Mask swap =
      follows(load(&a.depth[lane]), load(&a.arrival[lane]), load(&b.depth[lane]), load(&b.arrival[lane]));
  const auto exchange = [&](auto& first, auto& second) RASTRUM_INLINE_LAMBDA {
    const auto x = load(&first[lane]);
    const auto y = load(&second[lane]);
    store(select(swap, y, x), &first[lane]);
    store(select(swap, x, y), &second[lane]);
  };
  exchange(a.depth, b.depth);
  exchange(a.arrival, b.arrival);
  exchange(a.red_blue, b.red_blue);
  exchange(a.green_alpha, b.green_alpha);
}

// Batcher's merge exchange (1968). Its steps do not depend on the data, so it sorts every lane at once.
HWY_INLINE void sort_lanes(LayerStack stack, int lane) {
  const size_t count = stack.size();
  const size_t widest = std::bit_ceil(count) / 2;
  for (size_t bit = widest; bit > 0; bit /= 2) {
    for (size_t limit = widest, wanted = 0, gap = bit; gap > 0; gap = limit - bit, limit /= 2, wanted = bit) {
      for (size_t i = 0; i + gap < count; ++i) {
        if ((i & bit) == wanted) put_farther_first(*stack[i], *stack[i + gap], lane);
      }
    }
  }
}

HWY_INLINE void blend_layers(Layers& layers, Tile& tile) {
  const int samples = tile.area.samples();
  const size_t watched = layers.watched
                             ? Tile::index_of(x_of(*layers.watched), y_of(*layers.watched), 0, samples)
                             : tile.color.size();
  for (int i = tile.first_sample() / kBlockPixels; i < tile.end_sample() / kBlockPixels; ++i) {
    if (layers.stacks[i].top < 0) continue;
    const LayerStack stack = list_layers(layers, layers.stacks[i].top);
    layers.stacks[i] = {};
    presort(layers, stack);
    for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
      if (!far_to_near(stack, lane)) sort_lanes(stack, lane);
      PackedColor* stored = &tile.color[i * kBlockPixels + lane];
      Ints color = load(stored);
      const int sample = i % samples;
      const size_t watched_lane = watched + sample * kBlockPixels - (i * kBlockPixels + lane);
      for (const Layers::Layer* layer : stack) {
        const ColorLanes source{as_shorts(load(&layer->red_blue[lane])),
                                as_shorts(load(&layer->green_alpha[lane]))};
        const Mask adds = hn::TestBit(load(&layer->arrival[lane]), splat(1));
        const Ints under = color;
        const Ints over = Blender<Blend::kAlpha>(source, AllLanes()).over(color);
        color = bits_of(adds) == 0 ? over
                                   : select(adds, Blender<Blend::kAdd>(source, AllLanes()).over(color), over);
        if (watched_lane < kLanes) [[unlikely]] {
          layers.turns.push_back({sample, layer->arrival[lane + watched_lane] / 2,
                                  LaneValues(under)[watched_lane], LaneValues(color)[watched_lane]});
        }
      }
      store(color, stored);
    }
  }
  layers.count = layers.arrivals = 0;
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
