#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "liga/core/confinement.hpp"
#include "liga/sandbox/job.hpp"
#include "liga/sandbox/process_tree.hpp"

namespace liga::sandbox {

class HelperProcess;
struct Plan;

// Starts process trees. It owns a helper process, which the first start() creates, and all its trees inherit the
// scheduling policy and cores of the thread that made that call. One thread uses it, and it must outlive its trees.
class Sandbox {
 public:
  explicit Sandbox(Protection protection);
  ~Sandbox();

  [[nodiscard]] Protection protection() const { return protection_; }
  // Returns the way in which trees are confined. The process's first call finds out what the host allows, and throws
  // HostError if it cannot.
  Confinement confinement();

  // Returns without waiting for the set-up. Throws HostError, or UsageError for a mistake in the profile.
  std::unique_ptr<ProcessTree> start(const Job& job);

  // Makes all trees that start from now on run on this core alone.
  void pin_to(int core);

 private:
  std::unique_ptr<InitProcess> start_init(const Job& job, Confinement confinement, std::span<const int> streams);
  void send_to_helper(const Plan& plan, std::span<const int> descriptors);

  Protection protection_;
  std::optional<Confinement> confinement_;
  std::optional<int> core_;
  std::unique_ptr<HelperProcess> helper_;
  std::unique_ptr<InitPool> pool_;
};

// Throws Refusal if a program could see `secret` through any profile or through the folders in `also_shown`.
void expect_hidden(const fs::path& secret, const std::vector<fs::path>& also_shown);

}  // namespace liga::sandbox
