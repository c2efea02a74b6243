#pragma once

#include "arguments.h"

namespace rastrum::cli {

struct Input {
  std::string path;
  std::string folder{};   // Where it lies under the folder in which it was found.
  std::string refusal{};  // If not empty, why it fails without being read.
};

struct Inputs {
  std::vector<Input> files;  // Each once, and sorted, so that every shard sees the same list.
  bool is_batch = false;     // False if the command line names just one file.
};

// The files that the command line names, the models under its folders, and those listed on standard input.
Inputs gather_inputs(const Arguments& arguments);

// The same for different spellings of a path. Links are not followed.
std::string normal_form(const std::string& path);

}  // namespace rastrum::cli
