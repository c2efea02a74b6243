#include <rastrum/pipeline/image/png.h>

#include "job.h"

namespace rastrum::cli {

void render(const Arguments& arguments) {
  const std::filesystem::path output =
      arguments.output.empty() ? arguments.input.filename().replace_extension(".png") : arguments.output;
  Job job(arguments, output);
  write_png(output, job.draw(arguments.camera));
}

}  // namespace rastrum::cli
