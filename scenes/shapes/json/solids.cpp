#include <rastrum/pipeline/mesh/mesh.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/json/objects.h>
#include <rastrum/scenes/shapes/blobs.h>
#include <rastrum/scenes/shapes/formula.h>
#include <rastrum/scenes/shapes/implicit.h>
#include <rastrum/scenes/shapes/json/readers.h>
#include <rastrum/scenes/shapes/size_limits.h>
#include <rastrum/scenes/shapes/solids/csg.h>

namespace rastrum::shapes {
namespace {

using SolidWork = std::function<Solid()>;

std::optional<Solid::Operation> operation_of(const JsonValue& mesh) {
  const auto shape = mesh.find("shape");
  if (!shape) return std::nullopt;
  if (shape->string() == "union") return Solid::Operation::kUnion;
  if (shape->string() == "intersection") return Solid::Operation::kIntersection;
  if (shape->string() == "difference") return Solid::Operation::kDifference;
  return std::nullopt;
}

SolidWork read_closed_mesh(const JsonValue& mesh, Library& library) {
  if (mesh.find("shape")) {
    return [work = read_any_shape(mesh, library)] {
      Solid solid;
      for (MeshData& data : work()) solid.surface.push_back(placed(std::make_shared<Mesh>(std::move(data))));
      return solid;
    };
  }
  if (const auto name = mesh.find("file")) {
    mesh.allow_keys({"file"});
    return [file = library.find_file(*name), &assets = library.assets()] {
      return Solid{read_placed_meshes(file, assets)};
    };
  }
  mesh.allow_keys({"shape", "file", "positions", "normals", "uvs", "colors", "indices"});
  return [data = read_mesh_data(mesh)] { return Solid::of(data); };
}

// The recursion is as deep as the document, which JsonDocument limits.
SolidWork read_solid(const JsonValue& mesh, Library& library) {
  const auto operation = operation_of(mesh);
  if (!operation) return read_closed_mesh(mesh, library);
  mesh.allow_keys({"shape", "of"});
  Solid solid{.operation = *operation};
  std::vector<SolidWork> works;
  std::vector<std::string_view> operand_keys = transform_keys();
  operand_keys.insert(operand_keys.end(), {"mesh", "color"});
  for (const JsonValue& operand : mesh["of"].items()) {
    operand.allow_keys(operand_keys);
    solid.operands.push_back({.transform = read_transform(operand)});
    if (const auto color = operand.find("color")) solid.operands.back().color = read_color_with_alpha(*color);
    works.push_back(read_solid(operand["mesh"], library));
  }
  blaming(mesh, [&] { check_at_most(static_cast<double>(works.size()), "solids", Solid::kMaxMeshes); });
  if (works.empty()) mesh["of"].fail("expected at least one solid");
  return [solid = std::move(solid), works = std::move(works)] {
    Solid whole = solid;
    run_jobs(works.size(), [&](size_t i) {
      whole.operands[i] = works[i]();
      whole.operands[i].transform = solid.operands[i].transform;
      whole.operands[i].color = solid.operands[i].color;
    });
    return whole;
  };
}

}  // namespace

MeshWork read_csg(const JsonValue& object, Library& library) {
  SizeTotals totals("one combination", 1);
  return [object, work = read_solid(object, library)] { return meshes_for(object, work()); };
}

MeshWork read_implicit(const JsonValue& object, Library& /*library*/) {
  object.allow_keys({"shape", "formula", "bounds", "resolution"});
  const std::string& text = object["formula"].string();
  const Formula formula = blaming(object["formula"], [&] { return Formula(text); });
  ImplicitSurface surface{.field = formula, .terms = static_cast<double>(formula.size())};
  if (const auto bounds = object.find("bounds"); bounds && bounds->is_array()) {
    surface.low = read_vector(bounds->items(2, 2)[0]);
    surface.high = read_vector(bounds->items(2, 2)[1]);
  } else if (bounds) {
    surface.high.fill(bounds->number(kPositive));
    surface.low = -surface.high;
  }
  read_option(object, "resolution", surface.resolution);
  return plan_shape(object, std::move(surface));
}

MeshWork read_blobs(const JsonValue& object, Library& /*library*/) {
  object.allow_keys({"shape", "balls", "reach", "resolution"});
  Blobs blobs;
  for (const JsonValue& item : object["balls"].items()) {
    item.allow_keys({"center", "radius", "strength", "color"});
    Blobs::Ball ball{read_point(item["center"])};
    read_option(item, "radius", ball.radius);
    read_option(item, "strength", ball.strength, kAnyNumber);
    if (const auto color = item.find("color")) ball.color = read_color_with_alpha(*color);
    blobs.balls.push_back(ball);
  }
  read_option(object, "reach", blobs.reach);
  read_option(object, "resolution", blobs.resolution);
  return plan_shape(object, std::move(blobs));
}

}  // namespace rastrum::shapes
