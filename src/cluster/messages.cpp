#include "messages.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"
#include "liga/core/names.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/model/error_passage.hpp"
#include "liga/model/json.hpp"

namespace liga::cluster {
namespace {

// Calls `make` with the message's JSON and the bytes after it, and turns any failure into BadMessage.
auto read(std::string_view body, const auto& make) {
  const std::size_t end = std::min(body.find('\n'), body.size());
  try {
    return make(parse_json(body.substr(0, end)), body.substr(std::min(end + 1, body.size())));
  } catch (const Json::exception& error) {
    throw BadMessage(std::string(json_error_text(error)));
  } catch (const Error& error) {
    throw BadMessage(error.what());
  }
}

Bytes32 bytes_from(const Json& value) {
  const auto bytes = from_hex(value.get<std::string>());
  if (!bytes) throw Error("expected 64 hexadecimal digits");
  return *bytes;
}

std::int64_t number_in(const Json& object, const char* key,
                       std::int64_t most = std::numeric_limits<std::int64_t>::max()) {
  const Json& value = object.at(key);
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > static_cast<std::uint64_t>(most))
    throw Error(std::string(key) + " is out of range");
  return value.get<std::int64_t>();
}

}  // namespace

std::string new_id() { return SecretKey::random().hex().substr(0, 16); }

std::string outcome_name(const std::string& daemon, std::int64_t ticket) {
  return daemon + '/' + std::to_string(ticket);
}

std::string encode(const Hello& hello) {
  const MachineInfo& machine = hello.machine;
  return dump({{"protocol", machine.protocol},
               {"id", hello.id},
               {"name", hello.name},
               {"architecture", machine.architecture},
               {"sandbox", machine.is_sandboxed},
               {"runtimes", machine.runtimes},
               {"speed_test_us", machine.speed_test.count()},
               {"slots", hello.slots},
               {"daemon", hello.daemon},
               {"in_hand", hello.held_tickets}});
}

Hello read_hello(std::string_view body) {
  return read(body, [](const Json& head, std::string_view) {
    Hello hello{
        head.at("id"), clean_name(head.at("name").get<std::string>(), "worker"), {number_in(head, "protocol")}, 1};
    if (hello.machine.protocol != kProtocol) return hello;
    hello.machine = {kProtocol, head.at("architecture"), head.at("sandbox"), head.at("runtimes").get<Runtimes>(),
                     std::chrono::microseconds(number_in(head, "speed_test_us"))};
    hello.slots = number_in(head, "slots", 1024);
    hello.daemon = head.at("daemon");
    for (const Json& ticket : head.at("in_hand")) hello.held_tickets.insert(number_in({{"ticket", ticket}}, "ticket"));
    return hello;
  });
}

std::string encode(const Welcome& welcome) {
  return dump({{"daemon", welcome.daemon}, {"set_aside", welcome.set_aside}, {"consumers", welcome.consumers}});
}

Welcome read_welcome(std::string_view body) {
  return read(body, [](const Json& head, std::string_view) {
    return Welcome{head.at("daemon"), head.at("set_aside"),
                   head.at("consumers").get<std::map<std::string, std::string>>()};
  });
}

Assignment Assignment::of(std::string daemon, Fixture fixture, const games::Catalogue& games) {
  const auto& judged = games.of(fixture.game).judged;
  return {std::move(daemon), std::move(fixture),
          judged && judged->judge ? std::optional(judged->judge->digest) : std::nullopt};
}

std::vector<Digest> Assignment::programs() const {
  std::vector<Digest> all;
  for (const Bot& bot : fixture.bots) all.push_back(bot.program);
  if (judge && fixture.game.version) all.insert(all.end(), {*judge, *fixture.game.version});
  return all;
}

std::string encode(const Assignment& assignment) {
  const auto& [number, game, rules, key, bots, limits, ticket] = assignment.fixture;
  Json head = {{"daemon", assignment.daemon},
               {"ticket", ticket},
               {"number", number},
               {"game", game.name},
               {"rules", json_of(rules)},
               {"key", key.hex()},
               {"memory_mib", limits.memory_mib},
               {"threads", limits.threads},
               {"scratch_mib", limits.scratch_mib}};
  for (const Bot& bot : bots) head["bots"].push_back({{"name", bot.name}, {"program", bot.program.hex()}});
  if (assignment.judge && game.version)
    head.update({{"version", game.version->hex()}, {"judge", assignment.judge->hex()}});
  return dump(head);
}

Assignment read_assignment(std::string_view body) {
  return read(body, [](const Json& head, std::string_view) {
    Fixture fixture{
        number_in(head, "number"),
        {head.at("game")},
        settings_from(head.at("rules")),
        {bytes_from(head.at("key"))},
        {},
        {number_in(head, "memory_mib", kMiB), number_in(head, "threads", kMiB), number_in(head, "scratch_mib", kMiB)},
        number_in(head, "ticket")};
    for (const Json& bot : head.at("bots")) fixture.bots.push_back({bot.at("name"), {bytes_from(bot.at("program"))}});
    Assignment assignment{head.at("daemon"), std::move(fixture)};
    if (head.contains("judge")) {
      assignment.fixture.game.version = Digest{bytes_from(head.at("version"))};
      assignment.judge = Digest{bytes_from(head.at("judge"))};
    }
    return assignment;
  });
}

std::string encode(const Piece& piece) {
  return dump({{"worker", piece.worker}, {"name", piece.name}, {"offset", piece.offset}, {"total", piece.total}}) +
         '\n' + piece.bytes;
}

Piece read_piece(std::string_view body) {
  return read(body, [](const Json& head, std::string_view bytes) {
    return Piece{head.at("worker"), head.at("name"),
                 static_cast<std::uint64_t>(number_in(head, "offset", kLargestTransfer)),
                 static_cast<std::uint64_t>(number_in(head, "total", kLargestTransfer)), std::string(bytes)};
  });
}

std::string encode(const RemoteOutcome& outcome) {
  std::string bytes;
  if (const auto* spoiled = std::get_if<VoidReason>(&outcome)) {
    Json head = {{"void", spoiled->reason}, {"lasting", spoiled->lasting}};
    if (!spoiled->judge_failure) return dump(head);
    head["judge"] = json_of(spoiled->judge_failure->cause);
    put_text(bytes, spoiled->judge_failure->standard_error);
    put_text(bytes, spoiled->judge_failure->input);
    return dump(head) + '\n' + bytes;
  }
  Json results = Json::array();
  for (const Match& match : std::get<FixtureRecord>(outcome)) {
    results.push_back(json_of(match.result));
    put_text(bytes, match.deals);
    for (const std::string& text : match.standard_error) put_text(bytes, text);
    for (std::size_t bot = 0; bot < match.result.bots.size(); ++bot) put_text(bytes, match.packed_passages(bot));
  }
  return dump({{"results", results}}) + '\n' + bytes;
}

RemoteOutcome read_outcome(std::string_view body, const Fixture& fixture) {
  return read(body, [&](const Json& head, std::string_view bytes) -> RemoteOutcome {
    ByteReader reader(bytes);
    if (head.contains("judge") && fixture.game.version)
      return VoidReason::of({message_from(head.at("judge")), std::string(reader.text()), std::string(reader.text())});
    if (head.contains("void")) return VoidReason{excerpt(head.at("void").get<std::string>(), 300), head.at("lasting")};
    FixtureRecord record;
    for (const Json& result : head.at("results")) {
      Match& match = record.emplace_back(
          Match{fixture.game, fixture.rules, fixture.key, result_from(result), std::string(reader.text())});
      while (match.standard_error.size() < match.result.bots.size()) match.standard_error.emplace_back(reader.text());
      while (match.errors_by_deal.size() < match.result.bots.size())
        match.errors_by_deal.push_back(pack_passages(unpack_passages(reader.text())));
    }
    return record;
  });
}

}  // namespace liga::cluster
