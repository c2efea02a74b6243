#include <rastrum/math/transform.h>
#include <rastrum/scenes/json/objects.h>
#include <rastrum/scenes/json/values.h>

namespace rastrum {
namespace {

Mat4 read_shear(const JsonValue& object) {
  object.allow_keys({"xy", "xz", "yx", "yz", "zx", "zy"});
  const auto factor = [&](std::string_view key) { return read_number(object, key, 0); };
  return shearing({factor("xy"), factor("xz"), factor("yx"), factor("yz"), factor("zx"), factor("zy")});
}

}  // namespace

Mat4 read_affine_matrix(const JsonValue& value) {
  const std::vector<JsonValue> rows = value.items(4, 4);
  Mat4 matrix;
  for (int i = 0; i < 4; ++i) matrix.row(i) = Vec4(read_numbers<double, 4>(rows[i]).data());
  if (!matrix.row(3).isApprox(Vec4::UnitW().transpose(), 1e-6)) {
    rows[3].fail("the last row must be [0, 0, 0, 1]; a translation goes in the last column");
  }
  matrix.row(3) = Vec4::UnitW();
  return matrix;
}

std::vector<std::string_view> transform_keys() {
  return {"translate", "rotate", "shear", "scale", "pivot", "matrix"};
}

Mat4 read_transform(const JsonValue& node) {
  forbid_together(node, "matrix", {"translate", "rotate", "shear", "scale", "pivot"});
  if (const auto value = node.find("matrix")) return read_affine_matrix(*value);
  Mat4 transform = Mat4::Identity();
  if (const auto value = node.find("rotate")) {
    value->allow_keys({"axis", "angle"});
    const Vec3 axis = read_direction((*value)["axis"]);
    transform = rotation(axis, (*value)["angle"].number(kAnyNumber));
  }
  if (const auto value = node.find("shear")) transform *= read_shear(*value);
  if (const auto value = node.find("scale")) transform *= scaling(read_scale(*value));
  if (const auto value = node.find("pivot")) transform = about_point(read_vector(*value), transform);
  if (const auto value = node.find("translate")) transform.topRightCorner<3, 1>() += read_vector(*value);
  return transform;
}

}  // namespace rastrum
