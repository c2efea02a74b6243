#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include <tbb/parallel_for.h>

#include <rastrum/pipeline/mesh/partition.h>
#include <rastrum/pipeline/mesh/spatial_order.h>
#include <rastrum/pipeline/mesh/topology.h>

namespace rastrum {
namespace {

// Primitives are dealt to threads in chunks of this many, whatever the number of threads.
constexpr size_t kChunk = 1 << 14;

// A chunk's primitives over its own numbering of the vertices, which lets small arrays stand in for maps.
class Chunk {
 public:
  Chunk(const MeshData& mesh, std::span<const uint32_t> primitives)
      : corner_count_(static_cast<int>(kind_of(mesh.topology))), primitives_(primitives) {
    // Copying first lets the loads from all over the mesh overlap.
    corners_.resize(primitives.size());
    for (size_t i = 0; i < primitives.size(); ++i) {
      const uint32_t* indices = &mesh.indices[size_t{primitives[i]} * corner_count_];
      corners_[i] = {static_cast<int>(indices[0]), static_cast<int>(indices[corner_count_ / 2]),
                     static_cast<int>(indices[corner_count_ - 1])};
    }
    renumber_vertices();
    done_.assign(primitives.size(), 0);
    const auto can_draw = [&](uint32_t vertex) { return is_finite(mesh.positions[vertex]); };
    if (!std::ranges::all_of(vertices_, can_draw)) {
      for (size_t i = 0; i < done_.size(); ++i) {
        for (const int corner : corners_[i]) done_[i] |= can_draw(vertices_[corner]) ? 0 : 1;
      }
    }
    slot_.assign(vertices_.size(), -1);
    result_.corners.reserve(primitives.size());
    result_.primitives.reserve(primitives.size());
  }

  // Grows each cluster outwards from a seed, vertex by vertex, which makes it round and shares the most
  // vertices.
  Partition grow() && {
    index_users();
    for (int seed = 0; seed < std::ssize(corners_); ++seed) {
      size_t next = members_.size();
      if (!add_or_start_anew(seed)) next = 0;
      for (; next < members_.size(); ++next) {
        const int vertex = members_[next];
        // At a hub, such as a fan's centre, looking at every user again for each cluster would be quadratic.
        const int end = std::min(first_user_[vertex + 1], first_user_[vertex] + kBatchPrimitives);
        // Most are done already. Sifting them out first spares a branch that cannot be predicted.
        std::array<int, kBatchPrimitives> waiting;
        int count = 0;
        for (int user = first_user_[vertex]; user < end; ++user) {
          waiting[count] = users_[user];
          count += 1 - done_[users_[user]];
        }
        for (int i = 0; i < count; ++i) try_add(waiting[i]);
      }
    }
    close();
    return std::move(result_);
  }

 private:
  // In order of first use. Whether a vertex is new cannot be predicted, so only a collision takes a branch.
  void renumber_vertices() {
    static_assert(3 * kChunk < UINT16_MAX);
    const int shift = 31 - std::bit_width(3 * corners_.size());
    std::vector<uint16_t> table(size_t{1} << (32 - shift), UINT16_MAX);
    vertices_.resize(3 * corners_.size());
    uint16_t count = 0;
    for (auto& corners : corners_) {
      for (int& corner : corners) {
        const uint32_t vertex = vertices_[count] = corner;  // An empty slot finds it there.
        size_t slot = vertex * 0x9e3779b1U >> shift;
        while (vertices_[std::min(table[slot], count)] != vertex) slot = (slot + 1) & (table.size() - 1);
        corner = table[slot] = std::min(table[slot], count);
        count += corner == count ? 1 : 0;
      }
    }
    vertices_.resize(count);
  }

  // Lists the primitives at each vertex.
  void index_users() {
    first_user_.assign(vertices_.size() + 2, 0);
    for (const auto& corners : corners_) {
      for (int k = 0; k < corner_count_; ++k) ++first_user_[corners[k] + 2];
    }
    for (size_t i = 1; i < first_user_.size(); ++i) first_user_[i] += first_user_[i - 1];
    users_.resize(corners_.size() * corner_count_);
    for (int primitive = 0; primitive < std::ssize(corners_); ++primitive) {
      for (int k = 0; k < corner_count_; ++k) users_[first_user_[corners_[primitive][k] + 1]++] = primitive;
    }
  }

  // False if the open cluster has no room for the primitive.
  bool try_add(int primitive) {
    if (done_[primitive] != 0) return true;
    std::array<int, 3> corners = corners_[primitive];
    size_t needed = members_.size();
    for (int k = 0; k < corner_count_; ++k) needed += slot_[corners[k]] < 0 ? 1 : 0;
    if (needed > kBatchVertices || open_primitives_ == kBatchPrimitives) return false;
    for (int& corner : corners) {
      if (slot_[corner] < 0) {
        slot_[corner] = static_cast<int8_t>(members_.size());
        members_.push_back(corner);
      }
      corner = static_cast<uint8_t>(slot_[corner]);
    }
    result_.corners.push_back(corner_word(corners, open_primitives_++));
    result_.primitives.push_back(primitives_[primitive]);
    done_[primitive] = 1;
    return true;
  }

  // False if it had to start a new cluster.
  bool add_or_start_anew(int primitive) {
    if (try_add(primitive)) return true;
    close();
    try_add(primitive);
    return false;
  }

  void close() {
    if (members_.empty()) return;
    result_.sizes.push_back({std::exchange(open_primitives_, 0), static_cast<int>(members_.size())});
    for (const int vertex : members_) {
      result_.vertices.push_back(vertices_[vertex]);
      slot_[vertex] = -1;
    }
    members_.clear();
  }

  int corner_count_;
  std::span<const uint32_t> primitives_;
  std::vector<uint32_t> vertices_;
  std::vector<std::array<int, 3>> corners_;
  std::vector<uint8_t> done_;
  std::vector<int> first_user_, users_;

  // The open cluster: its vertices, and each vertex's number in it or -1.
  std::vector<int> members_;
  std::vector<int8_t> slot_;
  int open_primitives_ = 0;
  Partition result_;
};

// Fills each cluster with the next primitives of the list. A small table recalls where in the open cluster a
// vertex is; should two share an entry, one is merely stored twice.
Partition cut_in_order(const MeshData& mesh, size_t first, size_t end) {
  constexpr int kTableBits = 12;
  const int corner_count = static_cast<int>(kind_of(mesh.topology));
  std::array<uint8_t, 1 << kTableBits> places{};
  std::array<uint32_t, kBatchVertices + 3> members{};
  Partition::Size open;
  Partition result;
  result.corners.reserve(end - first);
  result.primitives.reserve(end - first);
  result.vertices.reserve(end - first + (end - first) / 8);
  const auto close = [&] {
    result.vertices.insert(result.vertices.end(), members.begin(), members.begin() + open.vertices);
    result.sizes.push_back(std::exchange(open, {}));
  };
  for (size_t primitive = first; primitive < end;) {
    const uint32_t* indices = &mesh.indices[primitive * corner_count];
    std::array<int, 3> corners{};
    int count = open.vertices;
    bool finite = true;
    for (int k = 0; k < 3; ++k) {
      const uint32_t vertex = indices[std::min(k, corner_count - 1)];
      uint8_t& place = places[vertex * 0x9e3779b1U >> (32 - kTableBits)];
      if (place >= count || members[place] != vertex) {
        finite = finite && is_finite(mesh.positions[vertex]);
        members[place = count++] = vertex;
      }
      corners[k] = place;
    }
    if (finite && (count > kBatchVertices || open.primitives == kBatchPrimitives)) {
      close();
      continue;
    }
    if (finite) {
      open.vertices = count;
      result.corners.push_back(corner_word(corners, open.primitives++));
      result.primitives.push_back(primitive);
    }
    ++primitive;
  }
  if (open.primitives > 0) close();
  return result;
}

}  // namespace

std::vector<Partition> partition(const Mesh& mesh, PrimitiveOrder order) {
  const size_t count = mesh.primitive_count();
  const auto sequence = order == PrimitiveOrder::kFree ? spatial_order(mesh) : std::vector<uint32_t>();
  std::vector<Partition> parts(divide_up(count, kChunk));
  tbb::parallel_for(size_t{0}, parts.size(), [&](size_t i) {
    const size_t first = i * kChunk, end = std::min(first + kChunk, count);
    parts[i] = order == PrimitiveOrder::kFree
                   ? Chunk(mesh.data(), std::span(sequence).subspan(first, end - first)).grow()
                   : cut_in_order(mesh.data(), first, end);
  });
  return parts;
}

bool shares_vertices_in_order(const Mesh& mesh) {
  constexpr size_t kSamples = 8, kSampleSize = 512;
  const size_t count = mesh.primitive_count();
  size_t primitives = 0, vertices = 0;
  for (size_t i = 0; i < kSamples; ++i) {
    const size_t first = count * i / kSamples;
    const Partition sample = cut_in_order(mesh.data(), first, std::min(first + kSampleSize, count));
    primitives += sample.primitives.size();
    vertices += sample.vertices.size();
  }
  return vertices <= 2 * primitives;
}

}  // namespace rastrum
