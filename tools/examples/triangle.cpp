#include <rastrum/math/transform.h>
#include <rastrum/pipeline/image/png.h>
#include <rastrum/pipeline/renderer.h>

int main() {
  using namespace rastrum;
  const Mesh triangle({.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}},
                       .colors = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}});
  const Material unlit{.shading = Shading::kUnlit};

  Pass pass;
  pass.view = look_at({0, 0, 3}, {0, 0, 0});
  pass.projection = perspective(45, 640.0 / 480, 0.1, 10);
  pass.draws.push_back({&triangle, &unlit});

  Framebuffer framebuffer(640, 480, /*samples=*/4);
  Renderer().render(pass, framebuffer);
  write_png("triangle.png", framebuffer.image());
}
