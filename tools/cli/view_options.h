#pragma once

#include "arguments.h"
#include "parser.h"

namespace rastrum::cli {

// The options that say where to look from.
class ViewOptions {
 public:
  void add_to(Command& command);
  // After parsing: sets the views and what makes their cameras. Throws UsageError for options that conflict.
  void apply(Arguments& arguments) const;

 private:
  struct NamedViewpoint {
    std::string name;
    Viewpoint viewpoint;
  };

  std::vector<int> cameras_;
  std::vector<NamedViewpoint> named_;
  std::optional<double> azimuth_, elevation_;
  std::optional<Vec3> up_;
  bool orthographic_ = false;
  int turntable_ = 0;
};

}  // namespace rastrum::cli
