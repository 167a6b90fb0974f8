// A bot that answers each line with that line.
#include <unistd.h>

#include <array>

int main() {
  std::array<char, 64> line;
  for (ssize_t size = 0; (size = ::read(STDIN_FILENO, line.data(), line.size())) > 0;) {
    if (::write(STDOUT_FILENO, line.data(), static_cast<std::size_t>(size)) != size) return 1;
  }
}
