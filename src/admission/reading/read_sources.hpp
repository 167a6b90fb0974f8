#pragma once

#include "liga/admission/reading/upload.hpp"
#include "liga/sandbox/sandbox.hpp"
#include "reading/sources.hpp"

namespace liga::admission {

// Unpacks the upload, recognises its language and fixes up its source. Throws Refused or HostError.
Sources read_sources(sandbox::Sandbox& sandbox, const Upload& upload);

}  // namespace liga::admission
