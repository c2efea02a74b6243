#include <iterator>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <rastrum/bench/workloads/obj_text.h>
#include <rastrum/pipeline/mesh/topology.h>

namespace rastrum::bench {

std::string obj_text(const MeshData& mesh) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    fmt::format_to(out, "v {}", fmt::join(mesh.positions[i], " "));
    if (!mesh.colors.empty())
      fmt::format_to(out, " {:.3f}", fmt::join(std::span(mesh.colors[i]).first(3), " "));
    text += '\n';
  }
  for (const Float2& uv : mesh.uvs) fmt::format_to(out, "vt {}\n", fmt::join(uv, " "));
  for (const Float3& normal : mesh.normals) fmt::format_to(out, "vn {:.5f}\n", fmt::join(normal, " "));

  const auto corners = static_cast<size_t>(kind_of(mesh.topology));
  for (size_t first = 0; first < mesh.indices.size(); first += corners) {
    text += "plf"[corners - 1];
    for (const uint32_t index : std::span(mesh.indices).subspan(first, corners)) {
      const std::string number = fmt::to_string(index + 1);
      text += ' ' + number;
      if (!mesh.uvs.empty()) text += '/' + number;
      if (!mesh.normals.empty()) text += (mesh.uvs.empty() ? "//" : "/") + number;
    }
    text += '\n';
  }
  return text;
}

}  // namespace rastrum::bench
