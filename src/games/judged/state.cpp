#include "judged/state.hpp"

#include <algorithm>

#include "judged/display.hpp"
#include "judged/points.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/model/judge_failure.hpp"

namespace liga::games::judged {
namespace {

constexpr std::size_t kLongestFoul = 500;

}  // namespace

JudgedState::OpenJudge judge_opener(const GameDefinition& game, StartJudge start_judge) {
  return [&game, start_judge = std::move(start_judge)] { return game.manifest.protocol->open(start_judge(game)); };
}

JudgedState::JudgedState(const Terms& terms, const SecretKey& key, int leg, OpenJudge open_judge, Json luck,
                         Seats people)
    : terms_(terms),
      key_(key),
      open_judge_(std::move(open_judge)),
      luck_(std::move(luck)),
      people_(people),
      rotation_{static_cast<std::size_t>(leg - 1), terms.entrants, terms.seats},
      players_(terms.entrants, Player{.time_left = terms.clock.time}) {}

void JudgedState::begin() { start_run(); }

void JudgedState::start_run() {
  judge_ = open_judge_();
  input_.clear();
  consult(opening_line(terms_, key_, people_.any(), luck_));
}

void JudgedState::consult(const std::string& line) {
  input_ += line;
  try {
    if (lines_taken_ > kMostTurns) throw BadJudge(Message{"judge.turns", {{"most", kMostTurns}}});
    const std::string_view said = judge_->exchange(line);
    if ((output_bytes_ += said.size()) > kMostJudgeOutput)
      throw BadJudge(Message{"judge.output", {{"most", std::int64_t{kMostJudgeOutput / kMiB}}}});
    ruling_ = Ruling::parse(said, terms_.seats);
    put_ruling(stored_, rotation_.first_entrant, said);
  } catch (const BadJudge& error) {
    const Message cause{"judge.failed",
                        {{"game", terms_.manifest().name}, {"turn", lines_taken_ + 1}, {"cause", error.message()}}};
    throw JudgeError({cause, judge_->stop(), judge_->own_input().value_or(input_)});
  }
  if (++lines_taken_ == 1) luck_ = std::move(ruling_.luck);
  apply_ruling();
  if (!ruling_.scores && !is_ended_by_faults()) return;
  put_answers(stored_, "");
  end_run();
}

void JudgedState::apply_ruling() {
  for (const auto& [seat, why] : ruling_.fouls) {
    const std::size_t entrant = rotation_.entrant_at(seat);
    Player& player = players_[entrant];
    if (player.fault) continue;
    player.fault = FaultKind::illegal_move;
    const int turn = player.last_asked > 0 ? player.last_asked : lines_taken_;
    fouls_.push_back({seat_at(entrant), {FaultKind::illegal_move, turn, verbatim(excerpt(why, kLongestFoul))}});
  }
  for (const auto& [seat, text] : ruling_.sends) {
    if (Player& player = players_[rotation_.entrant_at(seat)]; !player.fault) player.unsent += text;
  }
  for (const Ruling::Ask& ask : ruling_.asks) players_[rotation_.entrant_at(ask.seat)].last_asked = lines_taken_;
}

// A judge that is told of faults has the last word even if every seat is out, but it is given only one line for that.
bool JudgedState::is_ended_by_faults() const {
  std::size_t faulted = 0;
  for (std::size_t seat = 0; seat < terms_.seats; ++seat) faulted += players_[rotation_.entrant_at(seat)].fault ? 1 : 0;
  return faulted == terms_.seats || (faulted > 0 && terms_.seats <= 2 && !terms_.manifest().is_told_of_faults);
}

void JudgedState::end_run() {
  judge_->stop();
  for (std::size_t seat = 0; ruling_.scores && seat < terms_.seats; ++seat)
    players_[rotation_.entrant_at(seat)].score = Score::nearest((*ruling_.scores)[seat]);
  is_over_ = !terms_.manifest().is_solo() || rotation_.first_entrant + 1 == terms_.entrants;
  if (is_over_) return;
  ++rotation_.first_entrant;
  start_run();
}

Seats JudgedState::due() const {
  Seats due;
  for (const Ruling::Ask& ask : ruling_.asks) {
    const std::size_t entrant = rotation_.entrant_at(ask.seat);
    due[entrant] = !is_over_ && !players_[entrant].fault;
  }
  return due;
}

ReplyShape JudgedState::reply_shape(Seat seat) const {
  const auto own = rotation_.seat_of(index_of(seat));
  const Ruling::Ask* ask = own ? ruling_.ask_of(*own) : nullptr;
  return ask != nullptr ? ask->shape : ReplyShape();
}

void JudgedState::tell(Seat seat, std::chrono::milliseconds /*time_left*/, std::string& out) {
  std::string& unsent = players_[index_of(seat)].unsent;
  out += unsent;
  unsent.clear();
}

std::optional<RuleViolation> JudgedState::answer(Seat seat, std::string_view reply) {
  Player& player = players_[index_of(seat)];
  if (reply.size() > kLongestReply)
    return RuleViolation{FaultKind::bad_reply, {"judged.long_reply", {{"most", std::int64_t{kLongestReply / kKiB}}}}};
  if (player.reply_bytes + reply.size() > kMostReplyBytes)
    return RuleViolation{FaultKind::bad_reply, {"judged.much_said", {{"most", std::int64_t{kMostReplyBytes / kMiB}}}}};
  if (auto objection = people_[index_of(seat)] ? objection_to(index_of(seat), reply) : std::nullopt)
    return RuleViolation{FaultKind::illegal_move, std::move(*objection)};
  player.reply_bytes += reply.size() + 1;
  player.reply = reply;
  return std::nullopt;
}

// A slip of the keyboard should not cost a person the game, so their reply is first tried on another run of the judge.
std::optional<Message> JudgedState::objection_to(std::size_t entrant, std::string_view reply) const {
  if (const ReplyShape shape = reply_shape(seat_at(entrant)); !shape.fits(reply)) {
    return Message{shape.until.empty() ? "judged.reply_lines" : "judged.reply_until",
                   {{"lines", static_cast<std::int64_t>(shape.lines)}, {"until", shape.until}}};
  }
  if (!terms_.manifest().is_repeatable) return std::nullopt;
  const std::size_t own = rotation_.seat_of(entrant).value_or(0);
  Answers tried = answers();
  tried[own].reply = reply;
  try {
    const std::unique_ptr<protocols::Judge> other = open_judge_();
    other->exchange(opening_line(terms_, key_, true, luck_));
    for (const std::string_view line : split(std::string_view(input_).substr(input_.find('\n') + 1), '\n'))
      other->exchange(std::string(line) + '\n');
    for (const auto& [seat, why] : Ruling::parse(other->exchange(answers_line(tried)), terms_.seats).fouls) {
      if (seat == own) return verbatim(excerpt(why, kLongestFoul));
    }
  } catch (const BadJudge&) {
    return Message{"judged.reply_not_taken"};
  }
  return std::nullopt;
}

// The kind of the fault follows in note_status().
void JudgedState::forfeit(Seat seat) { players_[index_of(seat)].fault = FaultKind::bad_reply; }

void JudgedState::note_status(Seat seat, const SeatStatus& status) {
  Player& player = players_[index_of(seat)];
  player.time_left = status.time_left;
  if (status.fault) player.fault = status.fault;
  player.said_too_much = player.said_too_much || status.said_too_much;
}

Answers JudgedState::answers() const {
  Answers all(terms_.seats);
  for (std::size_t seat = 0; seat < all.size(); ++seat) {
    const Player& player = players_[rotation_.entrant_at(seat)];
    all[seat].time_left = player.time_left;
    if (ruling_.ask_of(seat) == nullptr) continue;
    all[seat].fault = player.fault;
    all[seat].said_too_much = player.said_too_much;
    if (!player.fault) all[seat].reply = player.reply;
  }
  return all;
}

void JudgedState::advance() {
  const std::string line = answers_line(answers());
  for (Player& player : players_) player.reply.reset();
  put_answers(stored_, line);
  is_ended_by_faults() && !terms_.manifest().is_told_of_faults ? end_run() : consult(line);
}

MatchOutcome JudgedState::outcome() const {
  std::vector<Merit> merits;
  for (const Player& player : players_) merits.push_back({!player.fault, player.score});
  const int earlier_runs = terms_.manifest().is_solo() ? static_cast<int>(rotation_.first_entrant) : 0;
  return {std::max(lines_taken_ - earlier_runs - 1, 0), placings_for(merits)};
}

Json JudgedState::view(Seat seat, const std::vector<std::string>& names, Locale locale) const {
  return table_view(terms_, stored_, index_of(seat), names, locale);
}

}  // namespace liga::games::judged
