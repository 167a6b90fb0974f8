// The least that any referee must do for a game with a judge: start the judge and two bots for each match, and pass
// lines between them. It has no clock, log or sandbox, and takes each reply to be one line.
// Usage: liga-relay MATCHES FIRST_LINE BOT JUDGE [ARGUMENT]...

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

using Json = nlohmann::json;

void require(bool worked, const char* what) {
  if (worked) return;
  std::perror(what);
  std::exit(1);
}

class Program {
 public:
  explicit Program(char* const* command) {
    require(::pipe2(input_.data(), O_CLOEXEC) == 0 && ::pipe2(output_.data(), O_CLOEXEC) == 0, "pipe");
    posix_spawn_file_actions_t plumbing{};
    ::posix_spawn_file_actions_init(&plumbing);
    ::posix_spawn_file_actions_adddup2(&plumbing, input_[0], STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&plumbing, output_[1], STDOUT_FILENO);
    require(::posix_spawn(&process_, *command, &plumbing, nullptr, command, environ) == 0, "spawn");
    ::posix_spawn_file_actions_destroy(&plumbing);
    ::close(input_[0]);
    ::close(output_[1]);
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() {
    ::kill(process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
    ::close(input_[1]);
    ::close(output_[0]);
  }

  void tell(std::string_view text) const {
    require(::write(input_[1], text.data(), text.size()) == std::ssize(text), "write");
  }

  std::string hear_line() {
    std::size_t end = 0;
    while ((end = unread_.find('\n')) == std::string::npos) {
      std::array<char, 16384> block;
      const ssize_t size = ::read(output_[0], block.data(), block.size());
      require(size > 0, "read");
      unread_.append(block.data(), static_cast<std::size_t>(size));
    }
    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    return line;
  }

 private:
  std::array<int, 2> input_{};
  std::array<int, 2> output_{};
  pid_t process_ = 0;
  std::string unread_;
};

void play(const std::string& first_line, char* const* bot_command, char* const* judge_command) {
  Program judge(judge_command);
  std::array<Program, 2> bots = {Program(bot_command), Program(bot_command)};
  judge.tell(first_line + '\n');
  for (;;) {
    const Json message = Json::parse(judge.hear_line());
    if (message.contains("scores")) return;
    for (const auto& [seat, text] : message.at("send").items()) {
      bots.at(std::stoul(seat)).tell(text.get_ref<const std::string&>());
    }
    std::string replies;
    for (const Json& question : message.at("ask")) {
      const std::size_t seat = question.at("seat");
      if (!replies.empty()) replies += ',';
      replies += '"' + std::to_string(seat) + "\":[" + Json(bots.at(seat).hear_line()).dump() + ']';
    }
    judge.tell(R"({"replies":{)" + replies + R"(},"faults":{},"time_left_ms":[1000,1000]})" + '\n');
  }
}

}  // namespace

int main(int count, char** words) {
  require(count >= 5, "usage: liga-relay MATCHES FIRST_LINE BOT JUDGE [ARGUMENT]...");
  const std::array<char*, 2> bot_command = {words[3], nullptr};
  for (long match = std::strtol(words[1], nullptr, 10); match > 0; --match)
    play(words[2], bot_command.data(), words + 4);
}
