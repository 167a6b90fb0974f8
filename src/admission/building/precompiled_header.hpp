#pragma once

#include <optional>

#include "liga/sandbox/sandbox.hpp"
#include "reading/sources.hpp"

namespace liga::admission {

// If a source begins by including one of the headers that its language precompiles, this returns the folder that has
// that header in precompiled form. The header is built under `place`, once for each compiler, and from no upload's
// files. Returns nothing if no header applies or its build fails, since the sources then compile as well, only slower.
std::optional<fs::path> precompiled_header_for(sandbox::Sandbox& sandbox, const fs::path& place,
                                               const Sources& sources);

}  // namespace liga::admission
