#include "protocols/own_protocol.hpp"

#include "liga/core/text.hpp"
#include "protocols/options.hpp"

namespace liga::games::protocols {
namespace {

class OwnJudge final : public Judge {
 public:
  explicit OwnJudge(std::unique_ptr<judged::JudgeProgram> program) : program_(std::move(program)) {}

  std::string_view exchange(std::string_view line) override {
    program_->send(line);
    for (std::size_t blank = 0; blank <= judged::kLongestJudgeLine;) {
      const auto said = program_->next_line();
      if (!said) throw judged::BadJudge(Message{"judge.ended"});
      if (!trim(*said).empty()) return *said;
      blank += said->size() + 1;
    }
    judged::refuse_long_line();
  }
  std::string stop() override { return program_->stop(); }

 private:
  std::unique_ptr<judged::JudgeProgram> program_;
};

class OwnProtocol final : public Protocol {
 public:
  [[nodiscard]] Traits traits() const override {
    return {.clock = {.per = TimeControl::Per::move, .time = std::chrono::seconds(1)},
            .bot_rules = {"judged.rules.streams"}};
  }
  [[nodiscard]] std::unique_ptr<Judge> open(std::unique_ptr<judged::JudgeProgram> program) const override {
    return std::make_unique<OwnJudge>(std::move(program));
  }
};

}  // namespace

std::shared_ptr<const Protocol> make_own_protocol(const Json& options) {
  expect_options(options, {});
  return std::make_shared<OwnProtocol>();
}

}  // namespace liga::games::protocols
