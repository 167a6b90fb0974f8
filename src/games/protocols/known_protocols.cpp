#include "liga/games/protocols/known_protocols.hpp"

#include <algorithm>

#include "liga/core/assert.hpp"
#include "liga/core/text.hpp"
#include "protocols/botzone.hpp"
#include "protocols/codingame.hpp"
#include "protocols/own_protocol.hpp"

namespace liga::games::protocols {
namespace {

struct KnownProtocol {
  std::string name;
  std::shared_ptr<const Protocol> (*make)(const Json& options);
  std::vector<std::string> signs;  // Every judge that speaks it has all these texts.
};

const std::vector<KnownProtocol>& known_protocols() {
  static const std::vector<KnownProtocol> all = {
      {"liga", make_own_protocol, {}},
      {"codingame", make_codingame, {"###Output", "###End"}},
      {"botzone", make_botzone, {"command", "request", "finish", "content"}}};
  return all;
}

}  // namespace

std::vector<std::string> protocol_names() {
  std::vector<std::string> names;
  std::ranges::transform(known_protocols(), std::back_inserter(names), &KnownProtocol::name);
  return names;
}

std::shared_ptr<const Protocol> make_protocol(std::string_view name, const Json& options) {
  const auto found = std::ranges::find(known_protocols(), name, &KnownProtocol::name);
  LIGA_ASSERT(found != known_protocols().end());
  return found->make(options);
}

std::optional<std::string> recognise_protocol(std::string_view source) {
  for (const KnownProtocol& protocol : known_protocols()) {
    const auto is_there = [&](const std::string& sign) { return contains(source, sign); };
    if (!protocol.signs.empty() && std::ranges::all_of(protocol.signs, is_there)) return protocol.name;
  }
  return std::nullopt;
}

}  // namespace liga::games::protocols
