#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/core/message.hpp"
#include "liga/model/ids.hpp"

namespace liga {

// A copy of the stored row of one uploaded program. It is a plain value that any thread may use.
struct Submission {
  // A submission is set aside when the host, and not the program, kept its check from ending.
  enum class Status { queued, checking, admitted, refused, set_aside };

  SubmissionId id{};
  EntrantId entrant{};
  std::string filename;
  std::optional<Digest> upload;  // the uploaded file, which is removed when its account is deleted
  bool try_only = false;
  bool wants_practice = false;
  Status status = Status::queued;
  std::optional<Digest> program;
  std::optional<Digest> likeness;    // equal for sources that differ only in comments, spacing and names
  std::vector<Message> explanation;  // the verdict's reasons, or the host's failure that holds the check up
  std::vector<Message> warnings;
  std::vector<Message> notes;  // only staff see these
  Time submitted_at;
  std::optional<AccountId> sender{};  // absent for an upload from the terminal, or if the account was deleted
  std::string sender_name{};

  [[nodiscard]] bool decided() const { return status != Status::queued && status != Status::checking; }
};

inline constexpr std::array<std::string_view, 5> kSubmissionStatusNames = {"queued", "checking", "admitted", "refused",
                                                                           "set_aside"};
constexpr std::string_view name_of(Submission::Status value) {
  return kSubmissionStatusNames[static_cast<std::size_t>(value)];
}

struct SubmissionCounts {
  std::int64_t submissions = 0;
  std::int64_t admitted = 0;
  SubmissionId newest{};
};

}  // namespace liga
