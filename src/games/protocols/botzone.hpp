#pragma once

#include "liga/games/protocols/protocol.hpp"

namespace liga::games::protocols {

// Makes Botzone's protocol, as docs/other-sites.md describes it. Throws UsageError for a mistake in the options.
std::shared_ptr<const Protocol> make_botzone(const Json& options);

}  // namespace liga::games::protocols
