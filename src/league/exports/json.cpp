#include "liga/league/exports/json.hpp"

#include <nlohmann/json.hpp>

#include "liga/league/rounds/rounds.hpp"
#include "liga/rating/table.hpp"

namespace liga::league {

using liga::json_of;

Json json_of(const League& league) {
  return {{"name", league.name},
          {"game", league.game.name},
          {"game_version", league.game.version ? Json(league.game.version->hex()) : Json()},
          {"archived", league.archived},
          {"paused", league.paused},
          {"settings", json_of(league.settings)}};
}

Json json_of(const Entrant& entrant) {
  return {{"name", entrant.name},
          {"status", name_of(entrant.status)},
          {"submission", entrant.current ? Json(number_of(*entrant.current)) : Json()}};
}

Json json_of(const Series& round) {
  const auto secret = published_secret(round);
  return {{"number", round.number},
          {"status", name_of(round.status)},
          {"friendly", round.friendly},
          {"repeat", round.repeat},
          {"fixtures", round.planned},
          {"played", round.played},
          {"set_aside", round.set_aside},
          {"counts", round.counts_for_season()},
          {"seeded", round.has_chosen_secret},
          {"secret_hash", round.commitment ? Json(round.commitment->hex()) : Json()},
          {"secret", secret ? Json(secret->hex()) : Json()},
          {"started_at", iso_time(round.started_at)},
          {"ended_at", round.ended_at ? Json(iso_time(*round.ended_at)) : Json()},
          {"note", round.note},
          {"settings", json_of(round.settings)}};
}

Json json_of(const ListedMatch& match, Locale locale) {
  Json object = {
      {"id", number_of(match.id)}, {"round", match.round ? Json(*match.round) : Json()}, {"kind", name_of(match.kind)}};
  object.update(json_of(match.result));
  for (std::size_t place = 0; place < match.result.bots.size(); ++place) {
    if (const auto& fault = match.result.bots[place].fault)
      object["faults"][place]["message"] = fault->message.text(locale);
  }
  Json& submissions = object["submissions"] = Json::array();
  for (const SeatedEntrant& seat : match.seats) submissions.push_back(number_of(seat.submission));
  object["played_at"] = iso_time(match.played_at);
  return object;
}

Json json_of(const RatedTable& table, ChanceFigures chances) {
  Json rows = Json::array();
  for (const Standing& row : table.rows) {
    const rating::Rating rating = table.ratings->of(row.entrant);
    Json& object = rows.emplace_back(json_of(row));
    object.update({{"rating", rounded(rating.elo, 1)},
                   {"rating_error", std::max(rounded(rating.error, 1), 0.1)},
                   {"rank_range", {rating.best_rank, rating.worst_rank}}});
    if (table.is_ladder()) object["points_per_match"] = rounded(rating::points_per_match(row), 3);
    if (table.is_knock_out()) object["season_points"] = json_of_points(table.season_points.at(row.entrant));
    if (chances == ChanceFigures::leave_out) continue;
    for (const Standing& other : table.rows)
      object["stronger_than"].push_back(rounded(table.ratings->chance(row.entrant, other.entrant), 3));
  }
  Json whole = {{"rows", std::move(rows)}};
  for (const Series& round : table.incomplete_rounds)
    whole["incomplete_rounds"].push_back(
        {{"number", round.number}, {"set_aside", round.set_aside}, {"counts", round.counts_for_season()}});
  return whole;
}

Json json_of(const Submission& submission, const Entrant& entrant, VerdictReader reader, Locale locale) {
  Verdict verdict = verdict_of(submission);
  if (reader == VerdictReader::staff)
    verdict.warnings.insert(verdict.warnings.end(), submission.notes.begin(), submission.notes.end());
  Json object = json_of(verdict, locale);
  object.update({{"status", name_of(submission.status)},
                 {"id", number_of(submission.id)},
                 {"entrant", entrant.name},
                 {"sender", submission.sender ? Json(submission.sender_name) : Json()},
                 {"filename", submission.filename},
                 {"current", entrant.current == submission.id},
                 {"try_only", submission.try_only},
                 {"program", submission.program ? Json(submission.program->hex()) : Json()},
                 {"submitted_at", iso_time(submission.submitted_at)}});
  return object;
}

Json json_of(const Schedule& schedule, const Calendar& calendar) {
  const auto or_null = [](const auto& value) { return value ? Json(*value) : Json(); };
  return {{"id", number_of(schedule.id)},
          {"at", iso_time(schedule.next_at)},
          {"local", calendar.describe(schedule.next_at)},
          {"every", or_null(schedule.every)},
          {"until", or_null(schedule.until)},
          {"skip", schedule.skipped},
          {"repeat", or_null(schedule.repeat)},
          {"friendly", schedule.friendly},
          {"pairing", schedule.cup ? Json(schedule.cup->pairing()) : Json()},
          {"top", schedule.cup ? or_null(schedule.cup->top) : Json()}};
}

Json json_of(const HistoryEntry& entry, Locale locale) {
  return {{"id", entry.id},
          {"at", iso_time(entry.at)},
          {"who", who_did(entry).text(locale)},
          {"what", entry.what.text(locale)},
          {"kind", entry.what.code.substr(entry.what.code.find('.') + 1)}};
}

}  // namespace liga::league
