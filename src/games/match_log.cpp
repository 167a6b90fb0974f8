#include "liga/games/match_log.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/error.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/model/json.hpp"

namespace liga::games {
namespace {

Match from_header(const Json& header) {
  if (header.at("format") != kLogVersion) {
    throw Error(Message{"log_file.format", {{"format", excerpt(dump(header.at("format")))}, {"known", kLogVersion}}});
  }
  const auto key = from_hex(header.at("key").get<std::string>());
  if (!key) throw Error(Message{"log_file.key"});
  Match match{{header.at("game").get<std::string>()}, settings_from(header.at("rules")), SecretKey{*key}};
  if (header.contains("version")) {
    const auto version = from_hex(header.at("version").get<std::string>());
    if (!version) throw Error(Message{"log_file.version"});
    match.game.version = Digest{*version};
  }
  match.result.fixture = checked_integer(header.at("fixture"));
  match.result.leg = checked_integer<int>(header.at("leg"));
  for (const Json& name : header.at("bots")) match.result.bots.push_back({name.get<std::string>()});
  return match;
}

void add_result(Match& match, const Json& line) {
  MatchResult result = result_from(line);
  if (result.fixture != match.result.fixture || result.leg != match.result.leg ||
      !std::ranges::equal(result.bots, match.result.bots, {}, &BotResult::name, &BotResult::name)) {
    throw Error(Message{"log_file.other_result"});
  }
  match.result = std::move(result);
  match.standard_error = line.value("stderr", std::vector<std::string>());
  match.standard_error.resize(match.result.bots.size());
}

Json header_line(const Match& match) {
  Json header = {{"type", "match"},         {"format", kLogVersion},
                 {"game", match.game.name}, {"fixture", match.result.fixture},
                 {"leg", match.result.leg}, {"bots", names_of(match.result.bots)},
                 {"key", match.key.hex()},  {"rules", json_of(match.rules)}};
  if (match.game.version) header["version"] = match.game.version->hex();
  return header;
}

Json result_line(const Match& match) {
  Json result = {{"type", "result"}};
  result.update(json_of(match.result));
  return result;
}

}  // namespace

void write_log(const Game& game, const Match& match, const LineSink& sink) {
  Json result = result_line(match);
  if (!std::ranges::all_of(match.standard_error, &std::string::empty)) result["stderr"] = match.standard_error;
  sink(dump(header_line(match)) + '\n');
  game.log_format(match.rules)->write_deals(match.deals, sink);
  sink(dump(result) + '\n');
}

void write_single_log(const Game& game, const Match& match, const LineSink& sink) {
  Json header = header_line(match);
  header["single"] = true;
  sink(dump(header) + '\n');
  game.log_format(match.rules)->write_deals(match.deals, sink);
  sink(dump(result_line(match)) + '\n');
}

std::string write_view(const Game& game, const Match& match, std::size_t bot) {
  Json header = header_line(match);
  header.erase("key");
  std::string text = dump(header) + '\n';
  const Replay again = replay(game, match);
  const auto moves = game.log_format(match.rules)->moves(match.deals);
  for (const std::size_t seat : game.table(match.rules).seats_of(bot)) {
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
  const auto refuse = [&](const Message& cause) {
    return Refusal(Message{"log_file.line", {{"file", name_}, {"line", line_number_}, {"cause", cause}}});
  };
  try {
    return take_object(line);
  } catch (const nlohmann::json::exception& error) {
    throw refuse(verbatim(json_error_text(error)));
  } catch (const Error& error) {
    throw refuse(error.message());
  }
}

std::optional<LoggedMatch> LogParser::take_object(std::string_view line) {
  // The game parses a deal's line later, and only for the matches that are wanted.
  const bool plainly_a_deal = line.starts_with(R"({"type":"deal",)");
  const Json object = plainly_a_deal ? Json() : parse_json(line);
  const std::string type = plainly_a_deal ? "deal" : object.at("type").get<std::string>();
  if (type == "match") {
    if (open_) throw Error(Message{"log_file.no_result"});
    open_ = LoggedMatch{.match = from_header(object), .is_single = object.value("single", false)};
    return std::nullopt;
  }
  if (type != "deal" && type != "result") throw Error(Message{"log_file.type", {{"type", excerpt(type)}}});
  if (!open_) throw Error(Message{"log_file.no_header", {{"type", type}}});
  if (type == "deal") {
    open_->deal_lines.emplace_back(line);
    return std::nullopt;
  }
  add_result(open_->match, object);
  ++matches_;
  return std::exchange(open_, std::nullopt);
}

void LogParser::finish() const {
  if (open_) throw Refusal(Message{"log_file.cut_short", {{"file", name_}, {"match", matches_ + 1}}});
  if (matches_ == 0) throw Refusal(Message{"log_file.empty", {{"file", name_}}});
}

const Game& decode_deals(const Catalogue& games, LoggedMatch& logged) {
  Match& match = logged.match;
  try {
    const Game& game = games.of(match.game);
    for (const auto& [name, value] : game.implied_in_old_logs) {
      if (std::ranges::count(match.rules.entries(), name, &Settings::NamedValue::name) == 0)
        match.rules.set(name, value);
    }
    expect_fit(game, match);
    match.deals = game.log_format(match.rules)->read_deals(logged.deal_lines);
    return game;
  } catch (const UsageError& error) {
    throw Refusal(Message{"log_file.header", {{"cause", message_of(error)}}});
  }
}

std::optional<Mismatch> verify(const Catalogue& games, LoggedMatch& logged, const judged::StartJudge& start_judge) {
  try {
    return verify(decode_deals(games, logged), logged.match, logged.deal_lines, start_judge);
  } catch (const BadDeal& error) {
    // An earlier deal may differ too, and then that deal is reported.
    logged.deal_lines.resize(error.deal() - 1);
    const auto earlier = verify(decode_deals(games, logged), logged.match, logged.deal_lines, start_judge);
    return earlier && earlier->deal != 0 && earlier->deal < error.deal() ? earlier
                                                                         : Mismatch{error.deal(), error.message()};
  }
}

}  // namespace liga::games
