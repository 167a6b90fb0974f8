#include "reading/archive.hpp"

#include <archive.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/referee/program_cache.hpp"
#include "liga/sandbox/tool_run.hpp"
#include "reading/library_folder.hpp"
#include "reading/refuse_archive.hpp"
#include "reading/refused.hpp"
#include "reading/unpacker_frame.hpp"

namespace liga {
// Returns one resource, the unpacker's executable, which the build embeds.
std::span<const Resource> unpacker_image();
}  // namespace liga

namespace liga::admission {
namespace {

constexpr std::size_t kMostIgnoredNames = 20;

// Turns the unpacker's frames into files, and checks each entry. It trusts the frames no more than the archive.
class FrameReader {
 public:
  FrameReader(const std::string& name, Links links) : name_(name), links_(links) {}

  void take(std::string_view piece) {
    pending_ += piece;
    std::string_view rest = pending_;
    for (Frame frame; rest.size() >= sizeof frame; rest.remove_prefix(sizeof frame + frame.length)) {
      std::memcpy(&frame, rest.data(), sizeof frame);
      if (frame.length > kLongestFrame) damaged("it made the unpacker fail");
      if (rest.size() < sizeof frame + frame.length) break;
      take(frame, rest.substr(sizeof frame, frame.length));
    }
    pending_.erase(0, pending_.size() - rest.size());
  }

  Unpacked finish(const sandbox::ToolResult& result) && {
    if (!begun_) throw HostError(Message{"archive.no_unpacker", {{"cause", excerpt(trim(result.text), 300)}}});
    if (!ended_ && !result.ending) damaged("it takes too long to unpack");
    if (!ended_)
      damaged(result.ending->cause == sandbox::StopCause::Cause::memory ? "it needs too much memory"
                                                                        : "it made the unpacker fail");
    const Content all = std::move(kept_).finish();
    std::vector<File> files;
    for (const auto& [path, place] : places_) {
      const auto below = places_.lower_bound(path + '/');
      if (below != places_.end() && below->first.starts_with(path + '/'))
        damaged(path + " is both a file and a folder");
      files.push_back({path, all.part(place.offset, place.size)});
    }
    return {std::move(files), std::move(ignored_)};
  }

 private:
  using Kind = Frame::Kind;
  struct Totals {
    std::int64_t entries = 0;
    std::int64_t files = 0;
    std::uint64_t bytes = 0;
  };
  struct Place {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
  };

  void take(const Frame& frame, std::string_view bytes) {
    switch (frame.kind) {
      case Kind::begin:
        begun_ = true;
        break;
      case Kind::file:
      case Kind::encrypted_file:
      case Kind::folder:
      case Kind::special:
        start_entry(frame, refuse_unless_safe_path(name_, bytes));
        break;
      case Kind::data:
        add_data(bytes);
        break;
      case Kind::end:
        ended_ = true;
        break;
      case Kind::needs_password:
        refuse("archive.encrypted", name_);
      default:
        damaged(bytes);
    }
  }

  // A later copy of a file replaces an earlier one, as it would on a disk.
  void start_entry(const Frame& frame, const std::string& path) {
    const bool folder = frame.kind == Kind::folder;
    const std::string_view ignored = ignored_part_of(path);
    if (!ignored.empty() && ignored_.size() < kMostIgnoredNames) ignored_.emplace(ignored);
    // A repository's history or a virtual environment may be far larger than the project, so it has its own limits.
    counted_ = ignored.empty() && !(folder && path.empty()) ? &wanted_ : &skipped_;
    counted_->files += folder ? 0 : 1;
    ++counted_->entries;
    refuse_if_too_many(name_, wanted_.files, wanted_.entries, skipped_.entries);
    const bool wanted =
        !folder && !path.empty() && ignored.empty() && (links_ == Links::refuse || frame.kind != Kind::special);
    if (wanted) refuse_unless_plain_file(name_, frame.kind, path);
    // The stated size allows an early refusal. It may be false, so add_data() counts the real bytes too.
    refuse_if_too_large(name_, counted_->bytes + std::max<std::int64_t>(frame.stated_size, 0), counted_ == &skipped_);
    current_ = wanted ? &(places_[path] = {kept_.size()}) : nullptr;
  }

  void add_data(std::string_view bytes) {
    counted_->bytes += bytes.size();
    refuse_if_too_large(name_, counted_->bytes, counted_ == &skipped_);
    if (current_ == nullptr) return;
    kept_.append(bytes);
    current_->size += bytes.size();
  }

  [[noreturn]] void damaged(std::string_view cause) const { refuse_damaged_archive(name_, cause); }

  const std::string& name_;
  Links links_;
  std::string pending_;  // the bytes of a frame that has not fully arrived
  bool begun_ = false;
  bool ended_ = false;
  Totals wanted_;
  Totals skipped_;
  Totals* counted_ = &wanted_;  // the totals of the entry that is being read
  std::set<std::string> ignored_;
  ContentWriter kept_;  // every wanted file, one after another
  std::map<std::string, Place> places_;
  Place* current_ = nullptr;  // null while an entry is being skipped
};

void unwrap(Unpacked& unpacked) {
  std::vector<File>& files = unpacked.files;
  while (!files.empty()) {
    const std::string folder = files.front().path.substr(0, files.front().path.find('/') + 1);
    if (folder.empty() || !std::ranges::all_of(files, [&](const File& file) { return file.path.starts_with(folder); }))
      return;
    for (File& file : files) file.path.erase(0, folder.size());
    unpacked.wrapper = folder.substr(0, folder.size() - 1);
  }
}

}  // namespace

Unpacked unpack(sandbox::Sandbox& sandbox, const File& archive, Links links) {
  const TemporaryFolder folder(cache_folder());
  const fs::path libraries = library_folder(&archive_read_new);
  const sandbox::Job job{.profile = "dynamic",
                         .command = {"{files}/unpacker", "{files}/archive"},
                         .environment = {"LD_LIBRARY_PATH=" + libraries.string()},
                         .files = folder.path() / "files",
                         .shown = {libraries}};
  referee::write_for_sandbox(job.files, {{"unpacker", unpacker_image().front().content}, {"archive", archive.content}});
  FrameReader reader(archive.path, links);
  const sandbox::ToolResult result =
      run_tool(sandbox, job, {.output = [&](std::string_view piece) { reader.take(piece); }});
  Unpacked unpacked = std::move(reader).finish(result);
  unwrap(unpacked);
  return unpacked;
}

}  // namespace liga::admission
