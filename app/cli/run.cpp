#include "app/cli/run.h"

#include "app/cli/help.h"
#include "app/cli/output.h"
#include "models/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <spdlog/spdlog.h>

namespace readerdesk::cli {
namespace {

/// One line on the terminal, written over and at last wiped.
class ProgressLine {
public:
    explicit ProgressLine(const Terminal& terminal) : m_terminal(&terminal) {}
    ~ProgressLine() { write({}); }
    Q_DISABLE_COPY_MOVE(ProgressLine)

    void show(const workflows::Progress& progress) {
        const QString total = progress.total > 0 ? QString("/%1").arg(progress.total) : QString();
        write(progress.done > 0 || progress.total > 0
                  ? QString("%1: %2%3").arg(progress.text, QString::number(progress.done), total)
                  : progress.text);
    }

private:
    void write(const QString& text) {
        const std::scoped_lock lock(m_mutex);
        if (m_terminal->showsProgress && text != m_shown) {
            *m_terminal->err << '\r' << printable(text).leftJustified(m_shown.size()) << '\r' << Qt::flush;
            m_shown = text;
        }
    }

    const Terminal* m_terminal;
    std::mutex m_mutex;
    QString m_shown;
};

QStringList withoutSettingsOptions(QStringList arguments) {
    for (qsizetype index = 0; index < arguments.size();) {
        const QString name = arguments[index].section('=', 0, 0);
        const qsizetype length = arguments[index].contains('=') ? 1 : 2;
        if ((name == u"--config" || name == u"--env") && index + length <= arguments.size()) {
            arguments.remove(index, length);
        } else {
            ++index;
        }
    }
    return arguments;
}

/// The command that the arguments name, or one without a name.
Command commandNamedIn(const QStringList& arguments) {
    // Options may come first, so all must be known to tell their values from the command's name.
    QCommandLineParser anyCommand;
    QSet<QString> known;
    const QList<Command> commands = allCommands();
    for (const Command& command : commands) {
        for (const QCommandLineOption& option : optionsOf(command)) {
            if (!known.contains(option.names().last())) {
                known.insert(option.names().last());
                anyCommand.addOption(option);
            }
        }
    }
    anyCommand.parse(QStringList{"readerdesk"} + arguments);
    if (anyCommand.positionalArguments().isEmpty()) {
        return {};
    }
    const QString name = anyCommand.positionalArguments().first();
    const auto command = std::ranges::find(commands, name, &Command::name);
    if (command == commands.end()) {
        throw wrongUsage(Tr::tr("There is no command “%1”. “readerdesk --help” lists them.").arg(name.left(80)));
    }
    return *command;
}

Answer answerTo(const QStringList& arguments, const Terminal& terminal, const ConfigurationLoader& load) {
    const Command command = commandNamedIn(arguments);
    QCommandLineParser parser;
    parser.addOptions(optionsOf(command));
    if (!parser.parse(QStringList{"readerdesk"} + arguments)) {
        throw wrongUsage(Tr::tr("%1 “%2” lists the options.")
                             .arg(parser.errorText(), ("readerdesk " + command.name).trimmed() + " --help"));
    }
    if (parser.isSet("version")) {
        return {{{"version", READERDESK_VERSION}}, "readerdesk " READERDESK_VERSION};
    }
    if (parser.isSet("help")) {
        const QString help = command.run ? helpFor(command) : generalHelp();
        return {{{"help", help}}, help};
    }
    const Arguments given(parser);
    if (!command.run) {
        throw wrongUsage(Tr::tr("Name a command. “readerdesk --help” lists them."));
    }
    if (command.operands.isEmpty() && !given.operands().isEmpty()) {
        throw wrongUsage(
            Tr::tr("“%1” takes only options, not “%2”.").arg(command.name, given.operands().first().left(80)));
    }
    spdlog::info("command: {}", command.name.toStdString());
    workflows::Session session(load(parser.value("config"), parser.value("env")));
    ProgressLine line(terminal);
    workflows::Context context(session, terminal.stop,
                               [&](const workflows::Progress& progress) { line.show(progress); });
    Answer answer = command.run(given, context);
    const std::optional<Installation>& installation = context.installationIfRead();
    if (const QStringList notices = installation ? installationNotices(*installation) : QStringList();
        !notices.isEmpty()) {
        answer.json["notices"] = QJsonArray::fromStringList(notices);
    }
    return answer;
}

Answer answerOf(const Failure& failure) {
    spdlog::warn("failed: {}", nameOf(failure.code).code);
    Answer answer{failure.details, "readerdesk: " + failure.message, static_cast<int>(failure.kind())};
    answer.json["error"] = QJsonObject{{"code", codeOf(failure.code)}, {"message", failure.message}};
    for (const QJsonValue candidate : failure.details["candidates"].toArray()) {
        answer.text += "\n  " + readerLine({ReaderId(candidate["id"].toString()),
                                            {},
                                            candidate["email"].toString(),
                                            candidate["stripe_customer"].toString()});
    }
    return answer;
}

} // namespace

bool wantsCommandLine(const QStringList& arguments) {
    return !withoutSettingsOptions(arguments).isEmpty();
}

int run(const QStringList& arguments, const Terminal& terminal, const ConfigurationLoader& load) {
    Answer answer;
    QTextStream* forPeople = terminal.out;
    try {
        answer = answerTo(arguments, terminal, load);
    } catch (const Failure& failure) {
        answer = answerOf(failure);
        forPeople = terminal.err;
    } catch (const std::exception& error) {
        answer = answerOf(
            Failure(FailureCode::InternalError, Tr::tr("Readerdesk met an unexpected error: %1").arg(error.what())));
        forPeople = terminal.err;
    }
    if (arguments.contains(u"--json")) {
        *terminal.out << QString::fromUtf8(QJsonDocument(answer.json).toJson()) << Qt::flush;
    } else {
        *forPeople << printable(answer.text) << Qt::endl;
        for (const QString& line : noteLines(answer.json.value("notices").toVariant().toStringList())) {
            *terminal.err << printable(line) << Qt::endl;
        }
    }
    return answer.status;
}

} // namespace readerdesk::cli
