#pragma once

#include <span>

#include "arguments.h"

namespace rastrum::cli {

// The format that a file name's extension stands for, in any letter case.
std::optional<Format> format_of(std::string_view name);
// With its dot. Raw frames have none.
std::string_view extension_of(Format format);

// Whether an output's name ends in a slash, or is that of a folder that exists.
bool names_folder(const std::string& output);

// For an output that the user has not named outright, and so may not know of: a pipe that nobody reads would
// stall the run for ever. Throws Error.
void refuse_pipe_or_device(const std::string& output);

// As PNG, JPEG or raw rows.
Bytes encode(const Image& image, Format format);

// To a file, or for "-" to standard output. Throws Error.
void write_output(const std::string& path, std::span<const char> bytes);

// Throws Error if anything that went to standard output has been lost.
void flush_standard_output();

}  // namespace rastrum::cli
