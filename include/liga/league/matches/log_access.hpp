#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "liga/league/matches/matches.hpp"
#include "liga/model/account.hpp"

// Decides who may read how much of a match's log. `reader` is empty for a visitor.
//
// The logs of rounds are public. With ladder_logs=own, a ladder or practice log is shown whole only to the league's
// staff, and to a reader for whom every program in it is their own or a house bot.
namespace liga::league {

struct LogAccess {
  enum class Extent {
    whole,     // every seat's cards and replies, and the key
    own_seat,  // what the reader's own bot was sent and answered
    // The reader's bot played, but nothing is shown. Its cards in this leg are an opponent's in `shown_leg`, so the two
    // views together would tell what that opponent does with each hand.
    other_leg,
    none,
  };

  Extent extent = Extent::none;
  std::optional<std::size_t> place{};  // of the reader's bot, if it played
  std::optional<MatchId> shown_leg{};  // with other_leg: the first leg in which that bot faulted, or else the first
};

LogAccess access_to(Database& database, const std::optional<Account>& reader, const ListedMatch& match);

// Returns the place of the account's bot in a match, if it played.
std::optional<std::size_t> own_place(Database& database, const Account& account, const ListedMatch& match);

// Returns a match's result as the reader may see it. A fault's message can quote a bot's reply or its cards, so the
// messages of other people's faults are left out unless the whole log is open.
ListedMatch result_for(Database& database, const std::optional<Account>& reader, ListedMatch match);

// Throws Forbidden if the account may not have its own bot's input and standard error in this leg. See other_leg.
void expect_own_files_open(Database& database, const Account& account, const ListedMatch& match);

// Returns what the reader's own bot saw of a match, as JSON Lines. Throws Forbidden if none of it may be shown.
std::string own_view_of(Database& database, const std::optional<Account>& reader, const StoredMatch& stored);

}  // namespace liga::league
