#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <string_view>
#include <vector>

#include "liga/model/comparison.hpp"
#include "requests/call.hpp"
#include "requests/links.hpp"

// Makes the template data for the lists that several pages show.
namespace liga::web {

// Returns the "matches" of the template "match_list".
Json match_rows(const Call& call, const league::Calendar& calendar, const std::vector<ListedMatch>& matches);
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

// Cuts a list that was fetched with one item to spare down to `most` items, and adds the links of the template "pager"
// to `data`. Only the page with the newest items is live.
template <typename Item>
void add_pager(const Call& call, std::vector<Item>& items, std::int64_t most, Json& data) {
  data["live"] = !call.query("before");
  if (call.query("before")) data["newest_path"] = current_path(call.request, {{"before", ""}});
  if (std::ssize(items) <= most) return;
  items.pop_back();
  data["older_path"] = current_path(call.request, {{"before", std::to_string(number_of(items.back().id))}});
}

}  // namespace liga::web
