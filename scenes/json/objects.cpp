#include <Eigen/LU>
#include <fmt/core.h>

#include <rastrum/math/transform.h>
#include <rastrum/scenes/json/objects.h>
#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/models/submesh.h>

namespace rastrum {
namespace {

void read_projection(const JsonValue& object, Camera& camera) {
  using Projection = Camera::Projection;
  if (const auto value = object.find("projection")) {
    camera.projection = value->choose<Projection>(
        {{"perspective", Projection::kPerspective}, {"orthographic", Projection::kOrthographic}});
  }
  const bool is_perspective = camera.projection == Projection::kPerspective;
  if (const auto value = object.find("fov")) camera.fov = value->number({0, 180, true});
  if (!is_perspective) {
    camera.height = object["height"].number(kPositive);
  } else if (const auto value = object.find("height")) {
    value->fail(R"(only a camera with "projection": "orthographic" has a height)");
  }
}

// Appends a row for each vertex to `rows`, if the mesh has the attribute.
template <class Row, class Read>
void read_attribute(const JsonValue& mesh, std::string_view key, size_t vertices, const Read& read,
                    std::vector<Row>& rows) {
  const auto list = mesh.find(key);
  if (!list) return;
  for (const JsonValue& row : list->items()) rows.push_back(read(row));
  if (rows.size() != vertices)
    list->fail(fmt::format("there are {} rows for {} positions", rows.size(), vertices));
}

Mat4 read_matrix(const JsonValue& value) {
  const std::vector<JsonValue> rows = value.items(4, 4);
  Mat4 matrix;
  for (int i = 0; i < 4; ++i) matrix.row(i) = Vec4(read_numbers<double, 4>(rows[i]).data());
  if (!matrix.row(3).isApprox(Vec4::UnitW().transpose(), 1e-6)) {
    rows[3].fail("the last row must be [0, 0, 0, 1]; a translation goes in the last column");
  }
  matrix.row(3) = Vec4::UnitW();
  return matrix;
}

Camera read_opencv_camera(const JsonValue& object) {
  for (const std::string_view key : {"intrinsics", "world_to_camera"})
    forbid_together(object, key, {"eye", "target", "up", "fov", "projection", "height"});
  const std::vector<JsonValue> numbers = object["intrinsics"].items(4, 4);
  const Intrinsics intrinsics{numbers[0].number(kPositive), numbers[1].number(kPositive),
                              numbers[2].number(kAnyNumber), numbers[3].number(kAnyNumber)};
  const Mat4 view = flip_y_and_z(read_matrix(object["world_to_camera"]));
  const Mat3 turn = view.topLeftCorner<3, 3>();
  constexpr double kRounding = 2e-3;  // Allows for a matrix that was printed with three decimals.
  if (!(turn * turn.transpose()).isIdentity(kRounding) || mirrors(view))
    object["world_to_camera"].fail("expected a rotation and a translation, with no scaling or mirroring");
  const Vec3 eye = -turn.inverse() * view.topRightCorner<3, 1>();
  return {.eye = eye,
          .target = eye - turn.row(2).transpose(),
          .up = turn.row(1).transpose(),
          .intrinsics = intrinsics};
}

Camera read_look_at_camera(const JsonValue& object) {
  Camera camera{.eye = read_vector(object["eye"]), .target = read_vector(object["target"])};
  if (const auto value = object.find("up")) camera.up = read_direction(*value);
  const Vec3 sight = camera.target - camera.eye;
  if (sight.squaredNorm() == 0) object.fail(R"("eye" and "target" are the same point)");
  if ((camera.up - camera.up.dot(sight.normalized()) * sight.normalized()).norm() < 1e-12) {
    object.fail(R"(the camera looks along its "up" direction; give another, such as [0, 0, -1])");
  }
  read_projection(object, camera);
  return camera;
}

}  // namespace

Camera read_camera(const JsonValue& object) {
  object.allow_keys(
      {"eye", "target", "up", "near", "far", "fov", "projection", "height", "intrinsics", "world_to_camera"});
  Camera camera = object.find("intrinsics") || object.find("world_to_camera") ? read_opencv_camera(object)
                                                                              : read_look_at_camera(object);
  if (const auto value = object.find("near"))
    camera.near =
        value->number(camera.projection == Camera::Projection::kPerspective ? kPositive : kAnyNumber);
  if (const auto value = object.find("far"))
    camera.far = value->number({camera.near.value_or(0), kAnyNumber.high, true});
  return camera;
}

Light read_light(const JsonValue& object) {
  using Type = Light::Type;
  object.allow_keys({"type", "color", "direction", "position", "attenuation", "cutoff", "exponent"});
  Light light;
  light.type = object["type"].choose<Type>(
      {{"directional", Type::kDirectional}, {"point", Type::kPoint}, {"spot", Type::kSpot}});
  read_if_given(object, "color", kNotNegative, light.color);
  if (light.type != Type::kPoint) light.direction = read_direction(object["direction"]);
  if (light.type != Type::kDirectional) light.position = read_vector(object["position"]);
  if (const auto value = object.find("attenuation")) {
    light.attenuation = read_numbers<float, 3>(*value, kNotNegative);
    if (light.attenuation == Float3{0, 0, 0})
      value->fail("light is divided by this, so it cannot be all zero");
  }
  read_if_given(object, "cutoff", {0, 180}, light.cutoff);
  read_if_given(object, "exponent", kNotNegative, light.exponent);
  return light;
}

Fog read_fog(const JsonValue& object) {
  using Mode = Fog::Mode;
  object.allow_keys({"color", "mode", "start", "end", "density"});
  Fog fog;
  fog.mode =
      object["mode"].choose<Mode>({{"linear", Mode::kLinear}, {"exp", Mode::kExp}, {"exp2", Mode::kExp2}});
  read_if_given(object, "color", kZeroToOne, fog.color);
  if (fog.mode == Mode::kLinear) {
    fog.start = static_cast<float>(object["start"].number(kAnyNumber));
    fog.end = static_cast<float>(object["end"].number(kAnyNumber));
    if (fog.end <= fog.start) object["end"].fail(R"(the fog must end beyond its "start")");
  } else {
    fog.density = static_cast<float>(object["density"].number(kNotNegative));
  }
  return fog;
}

Material read_material(const JsonValue& object) {
  object.allow_keys({"shading", "diffuse", "ambient", "opacity", "specular", "shininess", "emissive",
                     "texture", "alpha_cutoff", "blend", "cull", "depth_test", "depth_write", "point_size"});
  Material material;
  if (const auto value = object.find("shading")) {
    material.shading = value->choose<Shading>({{"unlit", Shading::kUnlit},
                                               {"flat", Shading::kFlat},
                                               {"gouraud", Shading::kGouraud},
                                               {"phong", Shading::kPhong}});
  }
  read_if_given(object, "diffuse", kZeroToOne, material.diffuse);
  if (const auto value = object.find("ambient")) material.ambient = read_color(*value);
  read_if_given(object, "opacity", kZeroToOne, material.opacity);
  read_if_given(object, "specular", kZeroToOne, material.specular);
  read_if_given(object, "shininess", kNotNegative, material.shininess);
  read_if_given(object, "emissive", kZeroToOne, material.emissive);
  read_if_given(object, "alpha_cutoff", kZeroToOne, material.alpha_cutoff);
  if (const auto value = object.find("blend")) {
    material.blend =
        value->choose<Blend>({{"none", Blend::kNone}, {"alpha", Blend::kAlpha}, {"add", Blend::kAdd}});
  }
  if (const auto value = object.find("cull")) {
    material.cull =
        value->choose<Cull>({{"back", Cull::kBack}, {"front", Cull::kFront}, {"none", Cull::kNone}});
  }
  if (const auto value = object.find("depth_test")) {
    material.depth_test = value->choose<DepthTest>({{"never", DepthTest::kNever},
                                                    {"less", DepthTest::kLess},
                                                    {"equal", DepthTest::kEqual},
                                                    {"less_equal", DepthTest::kLessEqual},
                                                    {"greater", DepthTest::kGreater},
                                                    {"not_equal", DepthTest::kNotEqual},
                                                    {"greater_equal", DepthTest::kGreaterEqual},
                                                    {"always", DepthTest::kAlways}});
  }
  if (const auto value = object.find("depth_write")) material.depth_write = value->boolean();
  if (const auto value = object.find("point_size")) {
    read_if_given(object, "point_size", {0, Material::kMaxPointSize}, material.point_size);
    if (material.point_size == 0) value->fail("a point of size 0 covers nothing");
  }
  return material;
}

MeshData read_mesh_data(const JsonValue& object) {
  MeshData mesh;
  if (const auto value = object.find("mode")) {
    mesh.topology = value->choose<Topology>(
        {{"triangles", Topology::kTriangles}, {"lines", Topology::kLines}, {"points", Topology::kPoints}});
  }
  std::vector<Double3> positions;
  Recentring recentring;
  for (const JsonValue& row : object["positions"].items()) {
    recentring.include(positions.emplace_back(read_numbers<double, 3>(row)));
  }
  mesh.origin = recentring.origin();
  for (const Double3& position : positions) mesh.positions.push_back(relative_to(mesh.origin, position));

  const size_t vertices = positions.size();
  read_attribute(
      object, "normals", vertices, [](const JsonValue& row) { return read_numbers<float, 3>(row); },
      mesh.normals);
  read_attribute(
      object, "uvs", vertices, [](const JsonValue& row) { return read_numbers<float, 2>(row); }, mesh.uvs);
  read_attribute(object, "colors", vertices, read_color_with_alpha, mesh.colors);

  const std::optional<JsonValue> indices = object.find("indices");
  if (indices) {
    for (const JsonValue& index : indices->items()) {
      mesh.indices.push_back(index.integer(0, static_cast<int64_t>(vertices) - 1));
    }
    if (mesh.indices.empty())
      return {.topology = mesh.topology};  // To a Mesh, no indices means every vertex.
  }
  const size_t count = indices ? mesh.indices.size() : vertices,
               corners = corners_per_primitive(mesh.topology);
  if (count % corners != 0) {
    indices.value_or(object["positions"])
        .fail(fmt::format("there are {}, which is no multiple of {}", count, corners));
  }
  return mesh;
}

Mat4 read_transform(const JsonValue& node) {
  forbid_together(node, "matrix", {"translate", "rotate", "scale"});
  if (const auto value = node.find("matrix")) return read_matrix(*value);
  Mat4 transform = Mat4::Identity();
  if (const auto value = node.find("translate")) transform = translation(read_vector(*value));
  if (const auto value = node.find("rotate")) {
    value->allow_keys({"axis", "angle"});
    const Vec3 axis = read_direction((*value)["axis"]);
    transform *= rotation(axis, (*value)["angle"].number(kAnyNumber));
  }
  if (const auto value = node.find("scale")) {
    transform *= scaling(value->is_array() ? read_vector(*value) : Vec3::Constant(value->number(kAnyNumber)));
  }
  return transform;
}

}  // namespace rastrum
