#pragma once

#include "liga/games/protocols/protocol.hpp"

namespace liga::games::protocols {

// Liga's own protocol comes first.
std::vector<std::string> protocol_names();

// `name` is one of protocol_names(), and `options` is an object. Throws UsageError for a mistake in the options.
std::shared_ptr<const Protocol> make_protocol(std::string_view name, const Json& options);

// Returns the name of the foreign protocol that a judge with this text appears to speak, if there is one.
std::optional<std::string> recognise_protocol(std::string_view source);

}  // namespace liga::games::protocols
