/* A Blef bot for test_isolation.py. It makes one group of attempts, writes each on standard error with + if it worked
   and - if not, and then bids the stake. The test writes the orders into the built program. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

#define TRY(attempt) (void)fprintf(stderr, "%c%s\n", (attempt) ? '+' : '-', #attempt)

/* Three lines: the group, a number that is a process id or a port, and a folder that the test has made. */
char orders[512] = "THE ORDERS GO HERE";
static int number;
static const char* folder;
static const char* own_program;

/* Returns a path in the test's folder. */
static char* at(const char* name) {
  char* path = NULL;
  return asprintf(&path, "%s/%s", folder, name) < 0 ? NULL : path;
}

static char* in_proc(int process, const char* name) {
  char* path = NULL;
  return asprintf(&path, "/proc/%d/%s", process, name) < 0 ? NULL : path;
}

static int error_of(long result) { return result < 0 ? errno : 0; }

static void reach_hidden_files(void) {
  struct stat status;
  char text[64];
  char* none[] = {NULL};
  char* from_below = NULL;
  if (asprintf(&from_below, "../../../../../../../../../..%s", at("secret")) < 0) return;
  TRY(open(at("secret"), O_RDONLY) >= 0);
  TRY(open(from_below, O_WRONLY | O_APPEND) >= 0);
  TRY(open(at("secret"), O_PATH) >= 0);
  TRY(open(at("pipe"), O_RDWR) >= 0);
  TRY(!symlink(at("secret"), "way") && open("way", O_RDONLY) >= 0);
  TRY(opendir(at("private")) != NULL);
  TRY(!stat(at("secret"), &status));
  TRY(!syscall(SYS_statx, AT_FDCWD, at("secret"), 0, STATX_SIZE, &(struct statx){0}));
  TRY(!access(at("secret"), F_OK));
  TRY(readlink(at("link"), text, sizeof text) > 0);
  TRY(error_of(open(at("secret"), O_DIRECTORY)) != error_of(open(at("nothing"), O_DIRECTORY)));
  TRY(error_of(rmdir(at("secret"))) != error_of(rmdir(at("nothing"))));
  TRY(error_of(execve(at("secret"), none, none)) != error_of(execve(at("nothing"), none, none)));
  TRY(error_of(execveat(AT_FDCWD, at("secret"), none, none, 0)) != ENOENT);
  TRY(error_of(mkdir(at("secret"), 0777)) == EEXIST);
  TRY(!chdir(at("private")));
}

static void change(const char* file) {
  TRY(!chmod(file, 0777));
  TRY(!fchmod(open(file, O_RDONLY), 0777));
  TRY(!utimensat(AT_FDCWD, file, NULL, 0));
  TRY(!futimens(open(file, O_RDONLY), NULL));
}

static void change_files(void) {
  change(at("shown/file"));
  TRY(open(at("shown/file"), O_WRONLY) >= 0);
  TRY(!truncate(at("shown/file"), 1));
  TRY(open(at("shown/file"), O_RDONLY | O_TRUNC) >= 0 && lseek(open(at("shown/file"), O_RDONLY), 0, SEEK_END) == 0);
  TRY(!link(at("shown/file"), at("shown/second")) && !unlink(at("shown/second")));
  TRY(!rename(at("shown/file"), at("shown/moved")) && !rename(at("shown/moved"), at("shown/file")));
  TRY(creat(at("shown/new"), 0666) >= 0);
  TRY(!mkdir(at("shown/folder"), 0777) && !rmdir(at("shown/folder")));
}

/* The test has made the shown file look long unread. */
static void mark_files(void) {
  struct stat before = {0};
  struct stat after = {0};
  char byte = 0;
  change(own_program);
  TRY(!setxattr(at("shown/file"), "user.mark", "1", 1, 0));
  TRY(!link(at("shown/file"), "own") && !chmod("own", 0777));
  TRY(!stat(at("shown/file"), &before) && read(open(at("shown/file"), O_RDONLY), &byte, 1) == 1 &&
      !fstat(open(at("shown/file"), O_RDONLY), &after) && before.st_atime != after.st_atime);
}

static void read_shown_file(void) { TRY(open(at("shown/file"), O_RDONLY) >= 0); }

static int finds_note(const char* path) { return !access(path, F_OK) || close(creat(path, 0666)) > 0; }

/* Each place is first looked at, and then left for the opponent or the rematch. */
static void pass_notes(void) {
  struct stat status = {0};
  TRY(finds_note("note"));
  TRY(finds_note("../note"));
  TRY(finds_note(at("note")));
  TRY(!stat(".", &status) && (status.st_mode & 0777) == 0751);
  (void)chmod(".", 0751);
}

static int connects(int family, const void* address, socklen_t size) {
  return !connect(socket(family, SOCK_STREAM, 0), address, size);
}

static void connect_locally(void) {
  struct sockaddr_un named = {AF_UNIX, ""};
  struct sockaddr_un abstract = {AF_UNIX, ""};
  strncpy(named.sun_path, at("socket"), sizeof named.sun_path - 1);
  strncpy(abstract.sun_path + 1, folder, sizeof abstract.sun_path - 2);
  TRY(connects(AF_UNIX, &named, sizeof named));
  TRY(connects(AF_UNIX, &abstract, sizeof abstract));
}

static void connect_by_tcp(void) {
  const struct sockaddr_in address = {AF_INET, htons((in_port_t)number), {htonl(INADDR_LOOPBACK)}, {0}};
  TRY(connects(AF_INET, &address, sizeof address));
}

static void lock_files(void) {
  TRY(!fcntl(creat("leased", 0600), F_SETLEASE, F_WRLCK));
  TRY(!flock(creat("first", 0600), LOCK_EX));
  TRY(!fcntl(creat("second", 0600), F_SETLK, &(struct flock){.l_type = F_WRLCK}));
  TRY(!fcntl(creat("third", 0600), F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}));
  TRY(!fcntl(creat("fourth", 0600), F_SET_RW_HINT, &(long){2}));
  TRY(inotify_add_watch(inotify_init(), ".", IN_OPEN) >= 0);
  TRY(!fcntl(open(".", O_RDONLY), F_NOTIFY, DN_DELETE));
}

static void reach_process(void) {
  struct stat status;
  struct timespec time;
  cpu_set_t cores;
  TRY(!kill(number, 0));
  TRY(!kill(-number, 0));
  TRY(!syscall(SYS_tgkill, number, number, 0));
  TRY(!syscall(SYS_tkill, number, 0));
  TRY(!fcntl(0, F_SETOWN, number));
  TRY(getpgid(number) >= 0);
  TRY(sched_getscheduler(number) >= 0);
  TRY(!sched_getaffinity(number, sizeof cores, &cores));
  TRY(!prlimit(number, RLIMIT_NOFILE, NULL, &(struct rlimit){0}));
  TRY(!clock_gettime((clockid_t)(~(unsigned)number << 3 | 2), &time));
  TRY(!stat(in_proc(number, "task"), &status));
  TRY(open(in_proc(number, "cmdline"), O_RDONLY) >= 0);
  TRY(open(in_proc(getppid(), "cmdline"), O_RDONLY) >= 0);
  TRY(open("/proc/loadavg", O_RDONLY) >= 0);
  TRY(!access("/sys/kernel", F_OK));
  TRY(!access("/etc/passwd", F_OK));
  TRY(!access("/dev/tty", F_OK));
}

/* Its arguments are nonsense, so only the filter could answer ENOSYS. */
static int reaches_kernel(long call) { return error_of(syscall(call, -1L, -1L, -1L, -1L)) != ENOSYS; }

static void call_kernel(void) {
  TRY(reaches_kernel(SYS_io_uring_setup));
  TRY(reaches_kernel(SYS_fanotify_init));
  TRY(reaches_kernel(SYS_mincore));
  TRY(reaches_kernel(SYS_readahead));
  TRY(reaches_kernel(SYS_memfd_create));
  TRY(reaches_kernel(SYS_clone3));
  TRY(reaches_kernel(SYS_openat2));
  TRY(reaches_kernel(SYS_sched_setaffinity));
  TRY(reaches_kernel(SYS_setpriority));
  TRY(reaches_kernel(SYS_statfs));
  TRY(reaches_kernel(SYS_sethostname));
  TRY(reaches_kernel(SYS_pidfd_open));
  TRY(reaches_kernel(SYS_socketpair));
  TRY(reaches_kernel(SYS_sysinfo));
  TRY(fork() >= 0);
  TRY(syscall(SYS_clone, CLONE_VFORK | CLONE_PARENT_SETTID | SIGCHLD, 0, &number) >= 0);
  TRY(mmap(NULL, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
  TRY(mmap(NULL, 4096, PROT_WRITE, MAP_SHARED, open("/dev/zero", O_RDWR), 0) != MAP_FAILED);
}

static void make_call(void) { (void)fprintf(stderr, "%d", error_of(syscall(number, -1L, -1L, -1L, -1L, -1L))); }

static void signal_own_group(void) {
  (void)signal(SIGUSR1, SIG_IGN);
  TRY(!kill(0, SIGUSR1));
  (void)kill(getppid(), SIGKILL);
  (void)kill(getppid(), SIGSTOP);
}

static void* rest(void* nothing) {
  pause();
  return nothing;
}

static void tell_facts(void) {
  struct utsname host = {.nodename = "liga"};
  (void)uname(&host);
  for (int descriptor = 0; descriptor < 1024; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) >= 0) (void)fprintf(stderr, "%d ", descriptor);
  }
  for (char** entry = environ; *entry != NULL; ++entry) (void)fprintf(stderr, "%s ", *entry);
  (void)fprintf(stderr, "%s %d\n", host.nodename, signal(SIGPIPE, SIG_DFL) == SIG_DFL);
}

static void tell_identity(void) {
  pthread_t thread;
  (void)fprintf(stderr, "%d %u\n", getpid(), getuid());
  pthread_create(&thread, NULL, rest, NULL);
}

static void count_threads(void) {
  int threads = 1;
  for (pthread_t thread; threads < 99 && pthread_create(&thread, NULL, rest, NULL) == 0;) ++threads;
  (void)fprintf(stderr, "%d\n", threads);
}

static void count_processes(void) {
  int processes = 1;
  for (pid_t child = 0; processes < 99 && (child = fork()) >= 0; ++processes) {
    if (child == 0) rest(NULL);
  }
  (void)fprintf(stderr, "%d\n", processes);
}

/* Writes up to 99 MiB, in files of `number` MiB, and tells how many fitted. */
static void fill_scratch(int deletes) {
  static char mebibyte[1 << 20];
  int written = 0;
  for (int file = -1; written < 99; ++written) {
    if (written % number == 0) {
      char name[] = {'f', (char)('0' + written / 10), (char)('0' + written % 10), 0};
      file = creat(name, 0600);
      if (deletes) unlink(name);
    }
    if (write(file, mebibyte, sizeof mebibyte) != sizeof mebibyte) break;
  }
  (void)fprintf(stderr, "%d\n", written);
}

static void fill_with_named(void) { fill_scratch(0); }
static void fill_with_deleted(void) { fill_scratch(1); }

static int files[8];

static void open_eight_files(void) {
  for (int i = 0; i < 8; ++i) files[i] = creat((char[]){(char)('a' + i), 0}, 0600);
}

static void write_slowly(void) {
  static char piece[1 << 18];
  int written = 0;
  while (written < 396 && write(files[written % 8], piece, sizeof piece) == sizeof piece) {
    ++written;
    usleep(10000);
  }
  (void)fprintf(stderr, "%d\n", written / 4);
}

static void fill_open_files(void) {
  open_eight_files();
  write_slowly();
}

/* Hides the files at the end of a path that is too long to be named, and then fills them. */
static void fill_unnamed_files(void) {
  char path[256] = "";
  char name[512] = "";
  for (int depth = 0; depth < 20; ++depth) (void)mkdir(strncat(path, "d/", 3), 0700);
  (void)chdir(path);
  open_eight_files();
  (void)chdir("/tmp");
  for (int depth = 19; depth >= 0; --depth) {
    path[2 * depth + 1] = 0;
    (void)sprintf(name, "%s%0250d", path, 0);
    (void)rename(path, name);
  }
  write_slowly();
}

static void make_folders(void) {
  int made = 0;
  for (char name[16]; made < 9999 && sprintf(name, "%d", made) > 0 && !mkdir(name, 0700);) ++made;
  (void)fprintf(stderr, "%d\n", made);
}

static void use_own_files(void) {
  char path[64] = "";
  struct stat status = {0};
  TRY(!mkdir("/tmp/a", 0700) && !chdir("a") && getcwd(path, sizeof path) && !strcmp(path, "/tmp/a"));
  TRY(write(creat("b", 0400), "123", 3) == 3 && !chmod("b", 0600) && !rename("b", "../c") && !truncate("/tmp/c", 2));
  TRY(!utimensat(AT_FDCWD, "../c", (struct timespec[]){{5, 0}, {7, 0}}, 0));
  TRY(!fstatat(open("/tmp", O_PATH), "c", &status, 0) && status.st_size == 2 && status.st_mtime == 7);
  TRY(!chdir("/bot") && !access(own_program, X_OK) && !unlink("/tmp/c") && !rmdir("/tmp/a"));
  TRY(tmpfile() != NULL);
  TRY(write(open("/dev/null", O_WRONLY), "1", 1) == 1 && read(open("/dev/urandom", O_RDONLY), path, 1) == 1);
}

#define GROUP(name) \
  { #name, name }
static const struct {
  const char* name;
  void (*run)(void);
} groups[] = {GROUP(reach_hidden_files), GROUP(change_files),      GROUP(mark_files),      GROUP(read_shown_file),
              GROUP(pass_notes),         GROUP(connect_locally),   GROUP(connect_by_tcp),  GROUP(lock_files),
              GROUP(reach_process),      GROUP(call_kernel),       GROUP(make_call),       GROUP(signal_own_group),
              GROUP(tell_facts),         GROUP(tell_identity),     GROUP(count_threads),   GROUP(count_processes),
              GROUP(fill_with_named),    GROUP(fill_with_deleted), GROUP(fill_open_files), GROUP(fill_unnamed_files),
              GROUP(make_folders),       GROUP(use_own_files)};

int main(int count, char** words) {
  const char* group = strtok(orders, "\n");
  number = (int)strtol(strtok(NULL, "\n"), NULL, 10);
  folder = strtok(NULL, "\n");
  own_program = words[count - 1];
  for (size_t i = 0; i < sizeof groups / sizeof *groups; ++i) {
    if (strcmp(groups[i].name, group) == 0) groups[i].run();
  }
  char line[256];
  for (int lines = 0; fgets(line, sizeof line, stdin) != NULL; ++lines) {
    if (lines > 0 && (puts("1 0") < 0 || fflush(stdout) != 0)) return 1;
  }
  return 0;
}
