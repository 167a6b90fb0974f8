#pragma once

#include "liga/league/leagues/history.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/standings/ratings.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "liga/model/json.hpp"

// The JSON that the command line and the API share. Fields may be added, but none may change.
namespace liga::league {

Json json_of(const League& league);
Json json_of(const Entrant& entrant);
// A round's secret is included only once the round has ended.
Json json_of(const Series& round);
// `locale` is that of the sentences, here and below.
Json json_of(const ListedMatch& match, Locale locale = Locale::en);
// Each row's chance of being stronger than each other row makes a large table far larger.
enum class ChanceFigures { leave_out, include };
Json json_of(const RatedTable& table, ChanceFigures chances = ChanceFigures::leave_out);

// Staff also see the notes on likeness, among the warnings.
enum class VerdictReader { owner, staff };
Json json_of(const Submission& submission, const Entrant& entrant, VerdictReader reader, Locale locale = Locale::en);

Json json_of(const Schedule& schedule, const Calendar& calendar);
Json json_of(const HistoryEntry& entry, Locale locale = Locale::en);

}  // namespace liga::league
