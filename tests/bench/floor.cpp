// The least that any referee must do: start two bots, pass one line each way with each for every deal, and kill them.
// It has no rules, clock, log or sandbox. Usage: liga-floor MATCHES DEALS BOT

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

void require(bool worked, const char* what) {
  if (worked) return;
  std::perror(what);
  std::exit(1);
}

class Bot {
 public:
  explicit Bot(char** command) {
    require(::pipe2(questions_.data(), O_CLOEXEC) == 0 && ::pipe2(answers_.data(), O_CLOEXEC) == 0, "pipe");
    posix_spawn_file_actions_t plumbing{};
    ::posix_spawn_file_actions_init(&plumbing);
    ::posix_spawn_file_actions_adddup2(&plumbing, questions_[0], STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&plumbing, answers_[1], STDOUT_FILENO);
    require(::posix_spawn(&process_, *command, &plumbing, nullptr, command, environ) == 0, "spawn");
    ::posix_spawn_file_actions_destroy(&plumbing);
    ::close(questions_[0]);
    ::close(answers_[1]);
    tell("10000 10000\n");
  }
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;
  ~Bot() {
    ::kill(process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
    ::close(questions_[1]);
    ::close(answers_[0]);
  }

  void tell(std::string_view line) const { require(::write(questions_[1], line.data(), line.size()) > 0, "write"); }
  void hear() const {
    std::array<char, 64> line;
    require(::read(answers_[0], line.data(), line.size()) > 0, "read");
  }

 private:
  std::array<int, 2> questions_{};
  std::array<int, 2> answers_{};
  pid_t process_ = 0;
};

}  // namespace

int main(int count, char** words) {
  require(count == 4, "usage: liga-floor MATCHES DEALS BOT");
  const long deals = std::strtol(words[2], nullptr, 10);
  for (long match = std::strtol(words[1], nullptr, 10); match > 0; --match) {
    const std::array<Bot, 2> bots = {Bot(words + 3), Bot(words + 3)};
    for (long deal = 0; deal < deals; ++deal) {
      for (const Bot& bot : bots) bot.tell("2 4 7 1 9990 10010 9876\n");
      for (const Bot& bot : bots) bot.hear();
    }
  }
}
