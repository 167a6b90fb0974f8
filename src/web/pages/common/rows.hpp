#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <string_view>
#include <vector>

#include "liga/model/comparison.hpp"
#include "requests/call.hpp"

// Makes the template data for the lists that several pages show.
namespace liga::web {

// Returns the "matches" of the template "match_list". A bot whose submission is in `versions` is named with its
// version.
Json match_rows(const Call& call, const league::Calendar& calendar, const std::vector<ListedMatch>& matches,
                const std::map<SubmissionId, std::int64_t>& versions = {});
// Returns whether the submission is the one that plays for its entrant now.
bool is_in_play(const Submission& submission, const Entrant& entrant);
Json submission_row(const Call& call, const league::Calendar& calendar, const Submission& submission,
                    const Entrant& entrant);
Json round_row(const Call& call, const league::Calendar& calendar, const Series& round);
Json league_row(const Call& call, const League& league);
// `chosen` is the full name of the house bot that a form should have selected.
Json house_bot_rows(const Call& call, const games::Game& game, std::string_view chosen = {});

// Numbers an entrant's versions, which are its admitted submissions, from 1. `sent` has the oldest first.
std::map<SubmissionId, std::int64_t> version_numbers(const std::vector<Submission>& sent);
// `versions` comes from version_numbers().
Json comparison_row(const Call& call, const league::Calendar& calendar, const games::Game& game,
                    const Comparison& comparison, std::map<SubmissionId, std::int64_t> versions);

// Returns the "classes" that link to the same page for one class, perhaps only for those that may enter the league.
Json class_choices(const Call& call, const League& league, bool only_members);

}  // namespace liga::web
