#include <draco/compression/decode.h>

#include <rastrum/scenes/gltf/draco_mesh.h>

namespace rastrum::gltf {
namespace {

Component component_of(const draco::PointAttribute& attribute, const JsonValue& place) {
  switch (attribute.data_type()) {
    case draco::DT_INT8:
      return Component::kInt8;
    case draco::DT_UINT8:
      return Component::kUint8;
    case draco::DT_INT16:
      return Component::kInt16;
    case draco::DT_UINT16:
      return Component::kUint16;
    case draco::DT_INT32:
      return Component::kInt32;
    case draco::DT_UINT32:
      return Component::kUint32;
    case draco::DT_FLOAT32:
      return Component::kFloat;
    default:
      place.fail("the Draco attribute has a type that glTF lacks");
  }
}

}  // namespace

DracoMesh::DracoMesh(const Document& document, const JsonValue& extension) : extension_(extension) {
  const std::span<const char> bytes = document.view(extension["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!result.ok()) extension.fail("cannot decode the Draco data: " + result.status().error_msg_string());
  mesh_ = std::move(result).value();
}

DracoMesh::~DracoMesh() = default;

std::vector<uint32_t> DracoMesh::indices() const {
  std::vector<uint32_t> indices;
  indices.reserve(size_t{3} * mesh_->num_faces());
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh_->face(face)) indices.push_back(point.value());
  }
  return indices;
}

std::optional<Elements> DracoMesh::attribute(std::string_view name, std::vector<char>& storage) const {
  const auto id = extension_["attributes"].find(name);
  if (!id) return std::nullopt;
  const draco::PointAttribute* attribute = mesh_->GetAttributeByUniqueId(id->integer(0, UINT32_MAX));
  if (attribute == nullptr) id->fail("the Draco data has no such attribute");
  Elements elements{.component = component_of(*attribute, *id),
                    .width = static_cast<size_t>(attribute->num_components()),
                    .count = mesh_->num_points()};
  elements.stride = elements.row_bytes();
  storage.resize(elements.count * elements.stride);
  elements.bytes = storage.data();
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute->mapped_index(point);
    if (value.value() >= attribute->size()) id->fail("the Draco attribute has too few values");
    std::memcpy(&storage[point.value() * elements.stride], attribute->GetAddress(value), elements.stride);
  }
  return elements;
}

}  // namespace rastrum::gltf
