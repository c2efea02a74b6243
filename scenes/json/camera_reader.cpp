#include <Eigen/LU>

#include <rastrum/math/transform.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/graph/projections.h>
#include <rastrum/scenes/json/objects.h>
#include <rastrum/scenes/json/values.h>

namespace rastrum {
namespace {

Camera read_opencv_camera(const JsonValue& object) {
  for (const std::string_view key : {"intrinsics", "world_to_camera"})
    forbid_together(
        object, key,
        {"eye", "target", "up", "fov", "projection", "height", "facing", "ratios", "angle", "depth_scale"});
  const std::vector<JsonValue> numbers = object["intrinsics"].items(4, 4);
  const Intrinsics intrinsics{numbers[0].number(kPositive), numbers[1].number(kPositive),
                              numbers[2].number(kAnyNumber), numbers[3].number(kAnyNumber)};
  const Mat4 view = flip_y_and_z(read_affine_matrix(object["world_to_camera"]));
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

bool lies_along(const Vec3& direction, const Vec3& unit) {
  return (unit - unit.dot(direction.normalized()) * direction.normalized()).norm() < 1e-12;
}

Camera read_axonometric(const JsonValue& object, const Camera& camera, const Vec3& usual_ratios) {
  const auto value = object.find("ratios");
  if (!value) return axonometric(camera, usual_ratios);
  const Vec3 ratios(read_numbers<double, 3>(*value, kPositive).data());
  try {
    return axonometric(camera, ratios);
  } catch (const Error& error) {
    value->fail(error.what());
  }
}

Camera read_projection(const JsonValue& object, Camera camera) {
  const auto value = object.find("projection");
  const std::string_view name = value ? std::string_view(value->string()) : "perspective";
  const auto only_for = [&](std::string_view key, bool holds, const std::string& which) {
    if (!holds && object.find(key)) object[key].fail("this is only for " + which);
  };
  const std::array<std::string_view, 11> names{"perspective",  "one_point", "two_point", "three_point",
                                               "orthographic", "isometric", "dimetric",  "trimetric",
                                               "oblique",      "cavalier",  "cabinet"};
  const bool is_parallel = value && value->place_in(names) >= 4;
  const bool is_oblique = name == "oblique" || name == "cavalier" || name == "cabinet";
  only_for("height", is_parallel, R"(a parallel projection, such as "projection": "orthographic")");
  only_for("facing", name == "perspective" || name == "orthographic", "perspective and orthographic cameras");
  only_for("ratios", name == "dimetric" || name == "trimetric", "dimetric and trimetric cameras");
  only_for("angle", is_oblique, "oblique, cavalier and cabinet cameras");
  only_for("depth_scale", name == "oblique", "oblique cameras");

  camera.fov = read_number(object, "fov", camera.fov, {0, 180, true});
  if (is_parallel) {
    camera.projection = Camera::Projection::kOrthographic;
    camera.height = object["height"].number(kPositive);
  }
  if (name == "one_point") return one_point(camera);
  if (name == "two_point") return two_point(camera);
  if (name == "isometric") return axonometric(camera, kIsometric);
  if (name == "dimetric") return read_axonometric(object, camera, kDimetric);
  if (name == "trimetric") return read_axonometric(object, camera, kTrimetric);
  if (!is_oblique) return camera;
  const double scale = name == "oblique"    ? object["depth_scale"].number({0, 100})
                       : name == "cavalier" ? kCavalier
                                            : kCabinet;
  return oblique(camera, scale, read_number(object, "angle", 45, {0, 90}));
}

Camera read_look_at_camera(const JsonValue& object) {
  Camera camera{.eye = read_vector(object["eye"]), .target = read_vector(object["target"])};
  if (const auto value = object.find("up")) camera.up = read_direction(*value);
  const Vec3 sight = camera.target - camera.eye;
  if (sight.squaredNorm() == 0) object.fail(R"("eye" and "target" are the same point)");
  if (const auto value = object.find("facing")) {
    camera.facing = read_direction(*value);
    if (camera.facing->dot(sight.normalized()) < 1e-6) value->fail("the camera must face towards its target");
  }
  if (lies_along(camera.facing.value_or(sight), camera.up))
    object.fail(R"(the camera looks along its "up" direction; give another, such as [0, 0, -1])");
  return read_projection(object, camera);
}

Region read_region(const JsonValue& value, PictureSize size, int least_side) {
  const std::vector<JsonValue> numbers = value.items(4, 4);
  const auto read = [&](size_t i, int least) {
    return static_cast<int>(numbers[i].integer(least, Image::kMaxSide));
  };
  return Region::of(
      {read(0, -Image::kMaxSide), read(1, -Image::kMaxSide), read(2, least_side), read(3, least_side)}, size);
}

}  // namespace

Camera read_camera(const JsonValue& object, PictureSize size) {
  object.allow_keys({"eye", "target", "up", "near", "far", "fov", "projection", "height", "facing", "ratios",
                     "angle", "depth_scale", "intrinsics", "world_to_camera", "viewport", "scissor",
                     "depth_range", "hidden_surfaces"});
  Camera camera = object.find("intrinsics") || object.find("world_to_camera") ? read_opencv_camera(object)
                                                                              : read_look_at_camera(object);
  if (const auto value = object.find("near"))
    camera.near =
        value->number(camera.projection == Camera::Projection::kPerspective ? kPositive : kAnyNumber);
  if (const auto value = object.find("far"))
    camera.far = value->number({camera.near.value_or(0), kAnyNumber.high, true});
  if (const auto value = object.find("viewport")) camera.viewport = read_region(*value, size, 1);
  if (const auto value = object.find("scissor")) camera.scissor = read_region(*value, size, 0);
  if (const auto value = object.find("depth_range"))
    camera.depth_range = read_numbers<float, 2>(*value, kZeroToOne);
  if (const auto value = object.find("hidden_surfaces")) {
    camera.hidden_surfaces = value->choose<HiddenSurfaces>({{"z_buffer", HiddenSurfaces::kZBuffer},
                                                            {"painter", HiddenSurfaces::kPainter},
                                                            {"bsp", HiddenSurfaces::kBsp},
                                                            {"none", HiddenSurfaces::kNone}});
  }
  return camera;
}

}  // namespace rastrum
