#pragma once

#include "liga/games/protocols/protocol.hpp"

namespace liga::games::protocols {

// Makes Liga's own protocol, whose lines pass through unchanged. Throws UsageError for a mistake in the options.
std::shared_ptr<const Protocol> make_own_protocol(const Json& options);

}  // namespace liga::games::protocols
