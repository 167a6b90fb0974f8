#include "liga/games/match_log.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/error.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/game.hpp"
#include "liga/games/replay.hpp"
#include "liga/model/json.hpp"

namespace liga::games {
namespace {

Match from_header(const Json& header) {
  if (header.at("format") != kLogFormat) {
    throw Error(fmt::format("its format is {}, and this Liga reads format {}; a newer Liga may read it",
                            excerpt(dump(header.at("format"))), kLogFormat));
  }
  const auto key = from_hex(header.at("key").get<std::string>());
  if (!key) throw Error("a key is 64 hexadecimal digits");
  Match match{header.at("game").get<std::string>(), settings_from(header.at("rules")), Key{*key}};
  match.result.fixture = checked_integer(header.at("fixture"));
  match.result.leg = checked_integer<int>(header.at("leg"));
  for (const Json& name : header.at("bots")) match.result.bots.push_back({name.get<std::string>()});
  return match;
}

void add_result(Match& match, const Json& line) {
  Result result = result_from(line);
  if (result.fixture != match.result.fixture || result.leg != match.result.leg ||
      !std::ranges::equal(result.bots, match.result.bots, {}, &BotResult::name, &BotResult::name)) {
    throw Error("the result names another fixture, leg or bot than its header does");
  }
  match.result = std::move(result);
  match.standard_error = line.value("stderr", std::vector<std::string>());
  match.standard_error.resize(match.result.bots.size());
}

Json header_line(const Match& match) {
  return {{"type", "match"},         {"format", kLogFormat},
          {"game", match.game},      {"fixture", match.result.fixture},
          {"leg", match.result.leg}, {"bots", names_of(match.result.bots)},
          {"key", match.key.hex()},  {"rules", json_of(match.rules)}};
}

Json result_line(const Match& match) {
  Json result = {{"type", "result"}};
  result.update(json_of(match.result));
  return result;
}

void add_implied_settings(const Game& game, Settings& logged) {
  for (const auto& [name, value] : game.implied_in_old_logs) {
    if (std::ranges::count(logged.entries(), name, &Settings::NamedValue::name) == 0) logged.set(name, value);
  }
}

}  // namespace

void write_log(const Rules& rules, const Match& match, StandardError standard_error, const Rules::Sink& sink) {
  Json result = result_line(match);
  const auto has_text = [](const std::string& text) { return !text.empty(); };
  if (standard_error == StandardError::include && std::ranges::any_of(match.standard_error, has_text)) {
    result["stderr"] = match.standard_error;
  }
  sink(dump(header_line(match)) + '\n');
  rules.write_deals(match.deals, sink);
  sink(dump(result) + '\n');
}

void write_single_log(const Rules& rules, const Match& match, const Rules::Sink& sink) {
  Json header = header_line(match);
  header["single"] = true;
  sink(dump(header) + '\n');
  rules.write_deals(match.deals, sink);
  sink(dump(result_line(match)) + '\n');
}

std::string write_view(const Rules& rules, const Match& match, std::size_t bot) {
  Json header = header_line(match);
  header.erase("key");
  std::string text = dump(header) + '\n';
  const TableShape table = rules.table();
  const Replay again = replay(rules, match);
  const auto moves = rules.moves(match.deals);
  for (std::size_t seat = 0; seat < moves.size(); ++seat) {
    if (table.entrant_at[seat] != bot) continue;
    Json view = {{"type", "view"}, {"bot", bot}, {"input", again.input[seat]}, {"replies", Json::array()}};
    for (const Move& move : moves[seat]) view["replies"].push_back(move.line);
    text += dump(view) + '\n';
  }
  return text + dump(result_line(match)) + '\n';
}

std::optional<LoggedMatch> LogParser::take(std::string_view line) {
  ++line_number_;
  line = trim(line);
  if (line.empty()) return std::nullopt;
  const auto refuse = [&](std::string_view cause) {
    return Refusal(fmt::format("{}, line {}, is not part of a Liga log: {}", name_, line_number_, cause));
  };
  try {
    return take_object(line);
  } catch (const nlohmann::json::exception& error) {
    throw refuse(json_error_text(error));
  } catch (const Error& error) {
    throw refuse(error.what());
  }
}

std::optional<LoggedMatch> LogParser::take_object(std::string_view line) {
  // The game parses a deal's line later, and only for the matches that are wanted.
  const bool plainly_a_deal = line.starts_with(R"({"type":"deal",)");
  const Json object = plainly_a_deal ? Json() : parse_json(line);
  const std::string type = plainly_a_deal ? "deal" : object.at("type").get<std::string>();
  if (type == "match") {
    if (open_) throw Error("a match begins before the one above it has its result");
    open_ = LoggedMatch{.match = from_header(object), .is_single = object.value("single", false)};
  } else if (type == "deal" || type == "result") {
    if (!open_) throw Error("a " + type + " comes before its match's header");
    if (type == "deal") {
      open_->deal_lines.emplace_back(line);
    } else {
      add_result(open_->match, object);
      ++matches_;
      return std::exchange(open_, std::nullopt);
    }
  } else {
    throw Error("a line's type is match, deal or result, not " + excerpt(type));
  }
  return std::nullopt;
}

void LogParser::finish() const {
  if (open_) throw Refusal(fmt::format("{} is cut short: match {} has no result", name_, matches_ + 1));
  if (matches_ == 0) throw Refusal(name_ + " holds no match");
}

std::unique_ptr<Rules> complete(const Catalogue& games, LoggedMatch& logged) {
  std::unique_ptr<Rules> rules;
  try {
    const Game& game = games.named(logged.match.game);
    add_implied_settings(game, logged.match.rules);
    rules = game.rules(logged.match.rules);
  } catch (const UsageError& error) {
    throw Refusal(std::string("the log's header is wrong: ") + error.what());
  }
  expect_fit(*rules, logged.match);
  logged.match.deals = rules->read_deals(logged.deal_lines);
  return rules;
}

std::optional<Mismatch> verify(const Catalogue& games, LoggedMatch& logged) {
  try {
    const auto rules = complete(games, logged);
    return verify(*rules, logged.match, logged.deal_lines);
  } catch (const BadDeal& error) {
    // An earlier deal may differ too, and is the one to name.
    logged.deal_lines.resize(error.deal() - 1);
    const auto rules = complete(games, logged);
    const auto earlier = verify(*rules, logged.match, logged.deal_lines);
    return earlier && earlier->deal != 0 && earlier->deal < error.deal() ? earlier
                                                                         : Mismatch{error.deal(), error.what()};
  }
}

}  // namespace liga::games
