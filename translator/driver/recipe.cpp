#include "translator/driver/recipe.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <set>

#include "translator/driver/compiler_flags.h"
#include "translator/driver/compiler_probe.h"
#include "translator/driver/files.h"
#include "translator/driver/installation.h"
#include "translator/driver/linked_sources.h"
#include "translator/run/packing.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

// A recipe is a row of fields, each written as "KIND SIZE\nBYTES\n". The first is the digest of the rest.
constexpr llvm::StringLiteral version_field = "version";
constexpr llvm::StringLiteral argument_field = "argument";
constexpr llvm::StringLiteral file_field = "file";
constexpr llvm::StringLiteral contents_field = "contents";  ///< Of the file before it.
constexpr llvm::StringLiteral digest_field = "digest";      ///< Only changes the key in the cache.
constexpr llvm::StringLiteral entry_field = "entry";        ///< The name of an open entry that is precompiled.
constexpr llvm::StringLiteral stages_field = "stages";      ///< Its PrecompiledEntry, as encode() gives it.
/// Stands in an argument for the directory of the sources.
constexpr llvm::StringLiteral sources_mark = "<sources>/";
constexpr llvm::StringLiteral linked_commands_file = "linked_commands.json";

std::string field(llvm::StringRef kind, llvm::StringRef bytes) {
  return llvm::formatv("{0} {1}\n{2}\n", kind, bytes.size(), bytes);
}

std::string encode(const PrecompiledEntry& entry) {
  const std::string packed = run::pack(entry);
  llvm::SmallVector<std::uint8_t> compressed;
  llvm::compression::zstd::compress(llvm::arrayRefFromStringRef(packed), compressed);
  return llvm::encodeBase64(run::pack(packed.size()) + llvm::toStringRef(compressed).str());
}

PrecompiledEntry decode(llvm::StringRef text) {
  std::vector<char> bytes;
  llvm::SmallVector<std::uint8_t> packed;
  const bool is_whole = !llvm::errorToBool(llvm::decodeBase64(text, bytes)) && bytes.size() > sizeof(std::size_t);
  const llvm::StringRef sized(bytes.data(), bytes.size());
  if (!is_whole || llvm::errorToBool(llvm::compression::zstd::decompress(
                       llvm::arrayRefFromStringRef(sized.substr(sizeof(std::size_t))), packed,
                       run::Unpacker(sized).next<std::size_t>())))
    throw InputError({}, "the recipe is damaged");
  return run::Unpacker(llvm::toStringRef(packed)).next<PrecompiledEntry>();
}

fs::path normal(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

std::vector<std::string> staging_arguments(const Options& options) {
  const PassOptions& passes = options.passes;
  const RunOptions& run = options.first_stage;
  std::vector<std::string> words = {"--max-ops=" + std::to_string(run.max_operations),
                                    "--max-variants=" + std::to_string(run.max_variants),
                                    "--timeout=" + std::to_string(run.timeout_seconds)};
  if (passes.control == Control::Goto) words.emplace_back("--control=goto");
  if (passes.algebraic) words.emplace_back("--fp=algebraic");
  if (!passes.roll) words.emplace_back("--roll=never");
  if (passes.parallel) words.emplace_back("--parallel");
  if (options.by_value != by_value::When::Auto)
    words.emplace_back(options.by_value == by_value::When::Always ? "--by-value=always" : "--by-value=never");
  for (const std::string& plugin : options.plugins) words.push_back("--load=" + plugin);
  for (const std::string& name : options.marks.statics) words.push_back("--static=" + name);
  for (const std::string& name : options.marks.dyns) words.push_back("--dyn=" + name);
  for (const std::string& name : options.marks.scratch) words.push_back("--scratch=" + name);
  for (const std::string& link : run.link)
    words.push_back("--link=" + (fs::exists(link) ? normal(link).string() : link));
  return words;
}

/// The sources of --link stay where they are, so each keeps the flags that hold there.
std::string linked_commands(const Translation& translation, const BuildCommand& command, const Options& options) {
  const std::vector<LinkedCommand>& listed = translation.linked_commands();
  llvm::json::Array database;
  for (const Compilation& linked : linked_compilations(options, listed, translation.compilation())) {
    const auto own = std::ranges::find(listed, linked.file, &LinkedCommand::file);
    const BuildCommand& build = own != listed.end() ? own->command : command;
    std::vector<std::string> words = compiler_of(build, own != listed.end() ? "" : options.compiler);
    llvm::copy_if(anchored_flags(build.flags, normal(build.directory / ".")), std::back_inserter(words),
                  [](const std::string& flag) { return !flag.starts_with("-std="); });
    llvm::copy_if(linked.flags, std::back_inserter(words),
                  [](const std::string& flag) { return flag.starts_with("-std="); });
    database.push_back(
        llvm::json::Object{{"directory", "/"}, {"file", normal(linked.file).string()}, {"arguments", words}});
  }
  return llvm::formatv("{0}", llvm::json::Value(std::move(database)));
}

/// The fields for staging the source anew.
std::string source_fields(const Translation& translation, const BuildCommand& command, const Options& options) {
  const fs::path source = normal(translation.compilation().file);
  std::set<fs::path> files = {source};
  for (const std::string& file : translation.sources())
    if (!is_system_path(file)) files.insert(normal(file));
  const auto holds_sources = [&](const fs::path& path) {
    return llvm::any_of(files, [&](const fs::path& file) { return is_inside(file, path); });
  };

  fs::path root = source.parent_path();
  const auto cover = [&](const fs::path& path) {
    while (*path.lexically_relative(root).begin() == "..") root = root.parent_path();
    return path;
  };
  const auto packed = [&](const fs::path& path) { return sources_mark.str() + path.lexically_relative(root).string(); };
  std::vector<std::string> flags = meaningful_flags(command.flags);
  llvm::erase_if(flags, [](llvm::StringRef flag) { return flag.contains("-prefix-map="); });
  llvm::for_each(files, cover);
  rewrite_include_paths(flags, [&](const fs::path& path) -> fs::path {
    if (is_inside(path, include_directory())) return "";
    // A forced header may be named as in an #include.
    if (is_system_path(path) || (path.is_relative() && !fs::exists(path))) return path;
    return holds_sources(path) ? cover(normal(path)) : "";
  });
  rewrite_include_paths(flags, [&](const fs::path& path) {
    return is_system_path(path) || path.is_relative() ? path.string() : packed(path);
  });

  std::string recipe = field(argument_field, packed(source));
  if (const std::string compiler = llvm::join(compiler_of(command, options.compiler), " "); compiler != "c++")
    recipe += field(argument_field, "--compiler=" + compiler);
  if (const std::string database = linked_commands(translation, command, options); database != "[]") {
    recipe += field(file_field, linked_commands_file) + field(contents_field, database) + field(argument_field, "-p") +
              field(argument_field, (sources_mark + linked_commands_file).str());
  }
  recipe += field(argument_field, "--");
  for (const std::string& flag : translation.compilation().flags)
    if (flag.starts_with("-std=")) recipe += field(argument_field, flag);
  flags = with_settings(std::move(flags), command.flags);
  llvm::erase_if(flags, [](llvm::StringRef flag) { return flag.starts_with("-std="); });
  for (const std::string& flag : flags) recipe += field(argument_field, flag);
  for (const std::string& link : options.first_stage.link)
    if (fs::is_regular_file(link)) recipe += field(digest_field, digest(read_file(link)));
  for (const fs::path& file : files)
    recipe += field(file_field, file.lexically_relative(root).string()) + field(contents_field, read_file(file));
  return recipe;
}

std::string make_recipe(const Translation& translation, const Precompiled& precompiled, const BuildCommand& command,
                        const Options& options) {
  std::string fields = field(version_field, build_identity());
  for (const std::string& word : staging_arguments(options)) fields += field(argument_field, word);
  // A command line needs an input.
  fields += !precompiled.need_of_source.empty() ? source_fields(translation, command, options)
                                                : field(argument_field, "absent.cpp");
  for (const auto& [name, entry] : precompiled.entries)
    fields += field(entry_field, name) + field(stages_field, encode(entry));
  return field(digest_field, digest(fields)) + fields;
}

std::string string_literal(llvm::StringRef text) {
  std::string literal;
  llvm::raw_string_ostream out(literal);
  (out << '"').write_escaped(text) << '"';
  return literal;
}

}  // namespace

std::string open_entry_definitions(const Translation& translation, const BuildCommand& command,
                                   const Options& options) {
  const std::optional<Precompiled>& precompiled = translation.precompiled();
  if (!precompiled) return "";
  std::string text =
      "\n// What stage::specialize needs to stage this file's open entries at run time.\n"
      "#include <stagecraft/specialize/host.h>\nnamespace {\nconstexpr char stagecraft_recipe[] =";
  const std::string recipe = make_recipe(translation, *precompiled, command, options);
  for (llvm::StringRef rest = recipe; !rest.empty();) {
    constexpr std::size_t longest = 110;
    const std::size_t length = std::min(rest.take_front(longest).find('\n'), longest - 1) + 1;
    text += "\n    " + string_literal(rest.take_front(length));
    rest = rest.drop_front(length);
  }
  text += ";\nconst stage::specializing::OpenEntry stagecraft_open_entries[] = {\n";
  for (const OpenEntry& entry : translation.program().open_entries) {
    text += llvm::formatv(
        "    {{stage::specializing::stager_of<&{0}>, {1}, {{{2}},\n"
        "     {{stagecraft_recipe, sizeof stagecraft_recipe - 1}, STAGECRAFT_TOOL},\n",
        entry.name, string_literal(entry.name), llvm::join(llvm::map_range(entry.static_names, string_literal), ", "));
  }
  return text + "};\n}  // namespace\n";
}

Recipe unpack_recipe(llvm::StringRef recipe, const std::string& entry, const fs::path& directory) {
  Recipe result;
  std::vector<std::string> arguments;
  fs::path file;
  llvm::StringRef named;
  for (llvm::StringRef rest = recipe; !rest.empty();) {
    const auto [head, tail] = rest.split('\n');
    const auto [kind, digits] = head.split(' ');
    std::size_t size = 0;
    if (!llvm::to_integer(digits, size) || size >= tail.size()) throw InputError({}, "the recipe is damaged");
    llvm::StringRef bytes = tail.take_front(size);
    rest = tail.drop_front(size + 1);

    if (kind == version_field && bytes != build_identity())
      throw InputError({}, "the program was staged by " + bytes.str() + ", and this is " + build_identity());
    if (kind == argument_field)
      arguments.push_back(bytes.consume_front(sources_mark) ? (directory / bytes.str()).string() : bytes.str());
    if (kind == file_field) file = directory / bytes.str();
    if (kind == entry_field) named = bytes;
    if (kind == stages_field && named == entry) result.precompiled = decode(bytes);
    if (kind == contents_field) {
      result.has_source = true;
      fs::create_directories(file.parent_path());
      write_files({{file, bytes.str()}});
    }
  }
  result.options = parse_command_line(arguments);
  return result;
}

}  // namespace stagecraft
