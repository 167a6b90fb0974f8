#pragma once

#include <chrono>
#include <string>

#include "liga/core/byte_source.hpp"
#include "liga/league/accounts.hpp"
#include "liga/league/matches.hpp"
#include "liga/league/submissions.hpp"

// What someone with an account may do and see, with the quotas and the deadline.
namespace liga::league {

// A quota is used up for now.
class TooMany : public Refusal {
 public:
  TooMany(Message message, std::chrono::seconds wait) : Refusal(std::move(message)), retry_after(wait) {}
  std::chrono::seconds retry_after;
};

// It is someone else's, or the rules do not allow it now.
class Forbidden : public Refusal {
 public:
  using Refusal::Refusal;
};

// `reader` is nothing for a visitor.
bool may_see(const League& league, const std::optional<Account>& reader);

// Its sources, diagnostics, standard error and input are for its owner and the organisers.
bool may_see_private(const Entrant& entrant, const std::optional<Account>& reader);
// Whether the account may still change which submission is current.
bool may_choose(const League& league, const Account& account);

// Throws Forbidden if it is withdrawn or disqualified.
void expect_in_play(const Entrant& entrant);

std::optional<Entrant> entrant_of(Database& database, const Account& account, LeagueId league);

// Throws what upload() would for any file. `on_their_way` are this account's other uploads that are still arriving.
void expect_room_for_upload(Database& database, const Account& account, const League& league,
                            std::int64_t on_their_way);

struct IncomingFile {
  std::string name;
  ByteSource content;
  bool try_only = false;
};
// Stores the file and queues it for admission. A large one is compressed into an unnamed file in the folder `scratch`.
SubmissionId upload(Database& database, const Account& account, const League& league, const IncomingFile& file,
                    const fs::path& scratch);

// Nothing unless it is the account's own, or the account is an organiser's.
std::optional<Submission> submission_for(Database& database, const Account& account, SubmissionId id);
void choose_submission(Database& database, const Account& account, const Submission& submission);
// With the current submission unless another is named.
FixtureId ask_for_practice(Database& database, const Account& account, const League& league,
                           std::optional<SubmissionId> own, std::string_view opponent);

}  // namespace liga::league
