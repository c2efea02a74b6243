// Spreads a pass over the threads: first the clusters, then the tiles.

#include <algorithm>
#include <atomic>
#include <bit>

#include <fmt/core.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/frame/draw_list.h>
#include <rastrum/pipeline/frame/pipeline.h>
#include <rastrum/pipeline/renderer.h>

namespace rastrum {
namespace {

// Runs follow each other. Within one, order-free batches go from near to far, so that the far ones can be
// skipped.
uint64_t drawing_key(const BinEntry& entry) {
  const DrawState& draw = *entry.source.draw;
  const uint32_t within_run = draw.order == PrimitiveOrder::kFree
                                  ? std::bit_cast<uint32_t>(entry.share.nearest)
                                  : entry.source.primitives().originals[0];
  return uint64_t{draw.run} << 32 | within_run;
}

struct Worker {
  Pipeline pipeline;
  std::vector<std::pair<uint64_t, const BinEntry*>> keyed;
  std::vector<const BinEntry*> entries;

  Worker(SimdTarget target, const PassState& pass, BinMemory& memory) : pipeline(target, pass, memory) {}
};

}  // namespace

class Renderer::Implementation {
 public:
  explicit Implementation(const RendererOptions& options) : options_(options) {
    const std::vector<SimdTarget> supported = supported_simd_targets();
    if (std::ranges::find(supported, options.simd) == supported.end()) {
      throw Error(fmt::format("this processor cannot run the SIMD target {}", name_of(options.simd)));
    }
    if (options.threads < 0 || options.threads > RendererOptions::kMaxThreads) {
      throw Error(fmt::format("the number of threads must be from 0 to {}", RendererOptions::kMaxThreads));
    }
    // More entries than this in a tile would overflow an Owner.
    options_.bin_budget = std::min(options.bin_budget, size_t{512} << 20);
    const int cores = tbb::info::default_concurrency();
    const int threads = options.threads > 0 ? options.threads : cores;
    arena_.initialize(std::min(threads, cores));
    for (int i = 0; i < threads; ++i)
      workers_.push_back(std::make_unique<Worker>(options.simd, pass_, memory_));
  }

  void render(const Pass& pass, Framebuffer& framebuffer, Statistics* statistics) {
    arena_.execute([&] {
      pass_.prepare(pass, framebuffer.width(), framebuffer.height(), framebuffer.samples(),
                    options_.algorithms);
      draws_.prepare(pass);
      TileStore store(pass, pass_.tile_count(), framebuffer);
      for (const auto& worker : workers_) worker->pipeline.meter.start(statistics != nullptr);
      int next_group = 0;
      do {
        next_group = bin_from(next_group);
        store.begin_wave(next_group == draws_.group_count());
        draw_tiles(store);
      } while (next_group < draws_.group_count());
    });
    if (statistics == nullptr) return;
    for (const auto& worker : workers_) worker->pipeline.meter.add_to(*statistics);
  }

 private:
  template <class Work>
  void on_every_worker(const Work& work) {
    tbb::parallel_for(
        size_t{0}, workers_.size(),
        [&](size_t i) {
          workers_[i]->pipeline.meter.resume();
          work(*workers_[i]);
        },
        tbb::simple_partitioner());
  }

  // Bins groups in submission order until the budget is spent, and returns the group to go on from.
  int bin_from(int first) {
    const int end = draws_.group_count();
    const int step = std::clamp((end - first) / static_cast<int>(64 * workers_.size()), 1, 16);
    memory_.reset(2 * workers_.size());
    std::atomic<int64_t> next = first;
    on_every_worker([&](Worker& worker) {
      worker.pipeline.bins.reset(pass_.tile_count());
      do {
        const int64_t begin = next.fetch_add(step, std::memory_order_relaxed);
        if (begin >= end) return;
        draws_.for_groups(static_cast<int>(begin), static_cast<int>(std::min<int64_t>(begin + step, end)),
                          [&](const DrawState& draw, int group) { worker.pipeline.bin(draw, group); });
      } while (memory_.bytes_used() < options_.bin_budget);
    });
    return static_cast<int>(std::min<int64_t>(next, end));
  }

  void draw_tiles(TileStore& store) {
    std::atomic<int> next = 0;
    on_every_worker([&](Worker& worker) {
      for (int tile = 0; (tile = next.fetch_add(1, std::memory_order_relaxed)) < pass_.tile_count();) {
        collect(tile, worker);
        worker.pipeline.draw_tile(tile, worker.entries, store);
      }
      worker.pipeline.finish();
    });
  }

  void collect(int tile, Worker& worker) const {
    worker.keyed.clear();
    for (const auto& binner : workers_) {
      for (const BinEntry* entry = binner->pipeline.bins.first(tile); entry != nullptr; entry = entry->next) {
        __builtin_prefetch(entry->source.cluster);
        worker.keyed.emplace_back(drawing_key(*entry), entry);
      }
    }
    std::ranges::sort(worker.keyed, {}, [](const auto& pair) { return pair.first; });
    worker.entries.clear();
    for (const auto& [key, entry] : worker.keyed) worker.entries.push_back(entry);
  }

  RendererOptions options_;
  tbb::task_arena arena_;
  PassState pass_;
  DrawList draws_;
  BinMemory memory_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

Renderer::Renderer(const RendererOptions& options)
    : implementation_(std::make_unique<Implementation>(options)) {}

Renderer::~Renderer() = default;

void Renderer::render(const Pass& pass, Framebuffer& framebuffer, Statistics* statistics) {
  implementation_->render(pass, framebuffer, statistics);
}

}  // namespace rastrum
