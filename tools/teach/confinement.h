#pragma once

#include <rastrum/pipeline/options.h>

#include "http/service.h"

// A few bytes of a scene can ask for hours of work: a deep subdivision, a long simulation, a thousand layers.
// So a request that brings its own scene is answered by a child process, which the system holds to a budget.
namespace rastrum::teach {

// "STATUS LENGTH TYPE", which goes before a body where HTTP does not carry them.
std::string head_line_of(const Reply& reply);

// Runs `rastrum teach --answer PATH`, and waits for it.
Reply ask_confined(std::string_view path, std::string_view json, const RendererOptions& options);

// That command. It gives up opening files, and reads the request from standard input. It writes the reply's
// head line and its body.
[[noreturn]] void answer_confined(std::string_view path, const RendererOptions& options);

}  // namespace rastrum::teach
