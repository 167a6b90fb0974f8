#pragma once

#include "liga/games/protocols/protocol.hpp"

namespace liga::games::protocols {

// Makes CodinGame's line protocol, as docs/other-sites.md describes it. Throws UsageError for a mistake in the options.
std::shared_ptr<const Protocol> make_codingame(const Json& options);

}  // namespace liga::games::protocols
