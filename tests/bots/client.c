/* A bot of Hold'em that always calls. Tests put code at the marks to make it misbehave in one way. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static int wire;

static void say(const char* text) { send(wire, text, strlen(text), 0); }

static struct sockaddr_in address(const char* host, const char* port) {
  struct sockaddr_in made = {AF_INET, htons(atoi(port)), {inet_addr(host)}};
  return made;
}

/* AT_TOP */

int main(int argc, char** argv) {
  static char got[65536];
  if (argc != 6) return 2;
  /* AT_START */
  const struct sockaddr_in dealer = address(argv[1], argv[2]);
  const struct sockaddr_in own = address(argv[3], argv[4]);
  wire = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(wire, (const struct sockaddr*)&own, sizeof own) != 0) return 3;
  if (connect(wire, (const struct sockaddr*)&dealer, sizeof dealer) != 0) return 4;
  if (argv[5][0] != 0) dprintf(wire, "reg: %s bot need_notify \n", argv[5]);

  int asked = 0;
  for (ssize_t size = 0; (size = recv(wire, got, sizeof got - 1, 0)) > 0;) {
    got[size] = 0;
    const int is_question = strstr(got, "/inquire") != NULL;
    const char* reply = "call \n";
    asked += is_question;
    /* EACH_DEAL */
    if (is_question && asked > 0) say(reply);
    if (strstr(got, "game-over") != NULL) break;
  }
  /* AT_END */
  return 0;
}
