// Hands of Hold'em in words and pictures: the report, the replay's scenes and a person's view.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>

#include "holdem/log_format.hpp"
#include "holdem/protocol.hpp"
#include "liga/core/text.hpp"

namespace liga::games::holdem {
namespace {

using Names = std::vector<std::string>;

std::string title_of(const Player& player, Locale locale) {
  return Message{"holdem.hand." + ascii_lower(name_of(player.category))}.text(locale);
}

Message words_for(const Deal& deal, const Deal::Move& move, const Names& names) {
  const std::string_view what = move.forced_fold == ForcedFold::no_reply  ? "no_reply"
                                : move.forced_fold == ForcedFold::no_move ? "no_move"
                                                                          : name_of(move.action);
  return {"holdem.move." + std::string(what),
          {{"name", names[deal.players()[move.place].seat]}, {"amount", move.paid}}};
}

std::vector<std::string> pots_in_words(const Deal& deal, const Names& names, Locale locale) {
  if (deal.pots().empty()) return {Message{"holdem.pot.lost", {{"amount", deal.pot()}}}.text(locale)};
  std::vector<std::string> sentences;
  for (const auto& [amount, winners] : deal.pots()) {
    Names takers;
    for (const std::size_t place : winners) takers.push_back(names[deal.players()[place].seat]);
    const Player& first = deal.players()[winners.front()];
    const char* code = first.rank == 0     ? "holdem.pot.unopposed"
                       : sentences.empty() ? "holdem.pot.main"
                                           : "holdem.pot.side";
    sentences.push_back(
        Message{code, {{"amount", amount}, {"names", join(takers, ", ")}, {"hand", title_of(first, locale)}}}.text(
            locale));
  }
  return sentences;
}

// Returns the seats that took the main pot.
std::vector<std::size_t> winners_of(const Deal& deal) {
  std::vector<std::size_t> seats;
  if (deal.pots().empty()) return seats;
  for (const std::size_t place : deal.pots().front().winners) seats.push_back(deal.players()[place].seat);
  return seats;
}

// A bluff wins with no showdown, against a hand that was better when it folded.
bool is_bluff(const Deal& deal) {
  if (deal.board().empty() || deal.pots().size() != 1) return false;
  const Deal::Move& last = deal.moves().back();
  const Player& winner = deal.players()[deal.pots()[0].winners[0]];
  return winner.rank == 0 && last.action == Action::fold &&
         deal.value_for(deal.players()[last.place]) > deal.value_for(winner);
}

// Returns a line with everyone's cards, and then a line for each street.
Names play_in_words(const Deal& deal, const Names& names, Locale locale) {
  Names hands;
  for (const Player& player : deal.players()) hands.push_back(names[player.seat] + ' ' + text_of(player.hole));
  Names lines = {join(hands, ", ")};
  for (const Deal::Move& move : deal.moves()) {
    const bool starts_street = std::ssize(lines) <= move.street + 1;
    if (starts_street) lines.push_back(Message{fmt::format("holdem.street.{}", move.street)}.text(locale));
    lines.back() += (starts_street ? ": " : ", ") + words_for(deal, move, names).text(locale);
  }
  return lines;
}

Json streets_of(const Deal& deal, const Names& names, Locale locale) {
  Json streets = Json::array();
  for (const Deal::Move& move : deal.moves()) {
    while (std::ssize(streets) <= move.street)
      streets.push_back({{"street", Message{fmt::format("holdem.street.{}", streets.size())}.text(locale)},
                         {"moves", Json::array()}});
    streets.back()["moves"].push_back(
        {{"text", words_for(deal, move, names).text(locale)}, {"action", name_of(move.action)}});
  }
  return streets;
}

// Returns the seat's player in a hand, or null if the seat was not dealt in.
const Player* player_in(const Deal& deal, std::size_t seat) {
  const auto found = std::ranges::find(deal.players(), seat, &Player::seat);
  return found == deal.players().end() ? nullptr : &*found;
}

// A seat that is out of the match is sent nothing more.
bool is_seen(const Deal& deal, const std::optional<Perspective>& viewer) {
  return !viewer || player_in(deal, viewer->entrant) != nullptr;
}

// Returns a player's cards and last action, for a scene.
Json part_of(const Player& player, const Deal& deal, Locale locale, std::optional<std::size_t> viewer) {
  const bool is_shown = !viewer || viewer == player.seat || player.rank > 0;
  const bool is_due = !deal.over() && &player == &deal.players()[deal.to_act()];
  const Chips change = player.won - player.bet;
  const std::string action(player.action == Action::none ? "none" : name_of(player.action));
  return {{"playing", true},
          {"state", !player.is_live()               ? "folded"
                    : is_due                        ? "due"
                    : player.won > 0 && change >= 0 ? "won"
                                                    : "in"},
          {"note", player.rank > 0 ? title_of(player, locale) : Message{"holdem.last." + action}.text(locale)},
          {"cards", is_shown ? scene_of(player.hole, locale) : Json::array()},
          {"hidden", !is_shown},
          {"button", &player == &deal.players().back()},
          {"change", change == 0 ? "" : (change > 0 ? "+" : "−") + std::to_string(std::abs(change))}};
}

}  // namespace

Names HoldemDealer::buy_ins(const Names& names, Locale locale) const {
  const Deal& deal = current_hand();
  Names sentences;
  if (deals_ == (deal.over() ? 1 : 0)) return sentences;
  for (const Player& player : deal.players()) {
    if (const Chips bought = participants_[player.seat].bought; bought > 0)
      sentences.push_back(Message{"holdem.buy_in", {{"name", names[player.seat]}, {"amount", bought}}}.text(locale));
  }
  return sentences;
}

Json HoldemDealer::scene(const Names& names, Locale locale, std::optional<std::size_t> viewer) const {
  const Deal& deal = current_hand();
  std::vector<Json> seats(terms_.seats);
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    // The picture has eight spots round the table, with the first seat at the bottom.
    seats[seat] = {{"seat", seat},
                   {"spot", (seat * kFullTable + seats.size() / 2) / seats.size()},
                   {"name", names[seat]},
                   {"state", "out"},
                   {"note", Message{"holdem.out"}.text(locale)},
                   {"playing", false},
                   {"button", false},
                   {"change", ""}};
    const Player* player = player_in(deal, seat);
    if (player != nullptr) seats[seat].update(part_of(*player, deal, locale, viewer));
    // A participant's chips change only when a hand ends, so during one the player has the current figures.
    const bool is_playing = player != nullptr && !deal.over();
    const Chips stack = is_playing ? player->stack : participants_[seat].stack;
    const Chips reserve = is_playing ? player->reserve : participants_[seat].reserve;
    seats[seat].update({{"stack", stack}, {"reserve", reserve}, {"total", stack + reserve}});
  }
  return {{"seats", seats},
          {"board", scene_of(deal.board(), locale)},
          {"pot", deal.pot()},
          {"buy_ins", buy_ins(names, locale)},
          {"streets", streets_of(deal, names, locale)},
          {"pots", deal.over() ? pots_in_words(deal, names, locale) : Names()},
          {"bluff", deal.over() && !viewer && is_bluff(deal)}};
}

Json HoldemDealer::view(Seat seat, const Names& names, Locale locale) const {
  if (!deal_) return {{"unasked", fmt::format("reg: {} person", id_of(index_of(seat)))}};
  Json view = scene(names, locale, index_of(seat));
  view.update({{"deal", deals_ + (deal_->over() ? 0 : 1)}, {"deals", terms_.deals}, {"choices", nullptr}});
  if (!due_[index_of(seat)]) return view;
  const Chips stack = deal_->players()[deal_->to_act()].stack;
  const Chips spare = stack - deal_->owed();
  view["choices"] = {{"owed", deal_->owed() > 0 ? Json(std::min(deal_->owed(), stack)) : Json()},
                     {"may_raise", is_proper(fmt::format("raise {}", deal_->least_raise()))},
                     {"may_go_all_in", is_proper("all_in")},
                     {"least", deal_->least_raise()},
                     {"most", spare}};
  return view;
}

Json HoldemLogFormat::scenes(std::string_view deals, const DisplayOptions& options) const {
  const auto seat = options.viewer ? std::optional(options.viewer->entrant) : std::nullopt;
  HoldemDealer dealer(terms_);
  Json scenes = Json::array();
  for_each_deal(deals, dealer, options.range.last, [&](int number, const JournalDeal&, bool is_finished) {
    if (is_finished && number >= options.range.first && is_seen(dealer.current_hand(), options.viewer))
      scenes.push_back(dealer.scene(options.names, options.locale, seat));
  });
  return scenes;
}

MatchReport HoldemLogFormat::report(std::string_view deals, const DisplayOptions& options) const {
  MatchReport report{.curve = {terms_.seats, {terms_.bankroll}},
                     .headings = options.headings({"deal", "board", "pot", "outcome_and_play"})};
  Highlights pots{"highlights.pots"};
  Highlights bluffs{"highlights.bluffs"};
  HoldemDealer dealer(terms_);
  for_each_deal(deals, dealer, DealRange().last, [&](int number, const JournalDeal&, bool is_finished) {
    if (!is_finished || !is_seen(dealer.current_hand(), options.viewer)) return;
    const Deal& deal = dealer.current_hand();
    for (std::size_t seat = 0; seat < terms_.seats; ++seat) report.curve[seat].push_back(dealer.wealth(seat));
    const Highlights::Deal won{number, deal.pot(), winners_of(deal)};
    pots.offer(won);
    if (!options.viewer && is_bluff(deal)) bluffs.offer(won);
    if (!options.has_row(number)) return;

    report.rows.push_back({std::to_string(number), text_of(deal.board()), std::to_string(deal.pot()),
                           join(pots_in_words(deal, options.names, options.locale), " ")});
    Names lines = dealer.buy_ins(options.names, options.locale);
    std::ranges::move(play_in_words(deal, options.names, options.locale), std::back_inserter(lines));
    for (const std::string& line : lines) report.rows.push_back({"", "", "", "  " + line});
  });
  report.highlights = {std::move(pots), std::move(bluffs)};
  report.find_losses_in_curve("losses.chips");
  return report;
}

}  // namespace liga::games::holdem
