#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "liga/league/matches/matches.hpp"
#include "liga/model/account.hpp"

// Who may read how much of a match's log. `reader` is nothing for a visitor.
//
// The logs of rounds are public. With ladder_logs=own, a ladder or practice log is whole only for the organisers, and
// for a reader from whom it has nothing to keep: every program in it is a house bot or the reader's own.
namespace liga::league {

struct LogAccess {
  enum class Extent {
    whole,     // every seat's cards and replies, and the key
    own_seat,  // what the reader's own bot was sent and answered
    // Nothing, although the reader's bot played. Its cards in this leg are an opponent's in `shown_leg`, so the two
    // views together would tell what that opponent does with each hand.
    other_leg,
    none,
  };

  Extent extent = Extent::none;
  std::optional<std::size_t> place{};  // of the reader's bot, if it played
  std::optional<MatchId> shown_leg{};  // with other_leg: the first leg in which that bot faulted, or else the first
};

LogAccess access_to(Database& database, const std::optional<Account>& reader, const ListedMatch& match);

// The place of the account's bot in a match.
std::optional<std::size_t> own_place(Database& database, const Account& account, const ListedMatch& match);

// A match's result as the reader may have it. The words of a fault can quote a bot's reply or its cards, so another's
// are left out unless the whole log is open.
ListedMatch result_for(Database& database, const std::optional<Account>& reader, ListedMatch match);

// Throws Forbidden if the account may not have its own bot's input and standard error in this leg. See other_leg.
void expect_own_files_open(Database& database, const Account& account, const ListedMatch& match);

// The part of a match's log that the reader's own bot saw, as JSON Lines. Throws Forbidden if there is none to show.
std::string own_view_of(Database& database, const std::optional<Account>& reader, const StoredMatch& stored);

}  // namespace liga::league
