#pragma once

#include "models/core/text.h"
#include "models/domain/reader/query.h"
#include "models/workflows/session/guards.h"

#include <QCommandLineParser>
#include <QJsonObject>

namespace readerdesk::cli {

/// What a command found, for programs and for people.
struct Answer {
    QJsonObject json;
    QString text;
    int status = 0;
    QString windowQuery; ///< The window is to start, and look this up
    bool acted = false;  ///< Without --yes
};

constexpr int needsAttention = 4;

/// A parsed command line. Its accessors throw wrongUsage().
class Arguments {
public:
    explicit Arguments(const QCommandLineParser& parser, bool onTerminal = false)
        : m_parser(&parser), m_onTerminal(onTerminal) {}

    /// False where the answer goes to a file, a pipe, the journal or mail.
    bool onTerminal() const { return m_onTerminal; }

    bool has(const QString& option) const { return m_parser->isSet(option); }
    QString text(const QString& option) const { return m_parser->value(option); }
    QStringList texts(const QString& option) const { return m_parser->values(option); }
    int number(const QString& option, int fallback, int least, int most) const;
    /// What follows the command's name.
    QStringList operands() const;
    /// The operands as one pasted text.
    QString query() const;
    /// The operands as one or more Stripe ids, which may be pasted as links or as one list.
    QStringList ids(Query::Kind kind) const;
    /// Nothing without --yes: the command then previews.
    std::optional<workflows::Approval> approval() const;

private:
    const QCommandLineParser* m_parser;
    bool m_onTerminal;
};

struct Command {
    QString name;
    QString operands; ///< For the help: "QUERY". Empty if it takes none
    QString summary;
    QList<QCommandLineOption> options;
    bool acts = false; ///< Takes --yes, --reason and --live
    std::function<Answer(const Arguments&, workflows::Context&)> run;
    bool saysWhatIsUnreadable = false;                             ///< In its own answer, so no notice follows
    std::function<void(const Arguments&, Configuration&)> prepare; ///< Before the session is made, if there is one
    std::function<Answer(const Arguments&)> runAlone;              ///< In place of `run`, if it needs no configuration
};

/// In the order of the help.
QList<Command> allCommands();

/// One file a command.
Command whyCommand();
Command timelineCommand();
Command openCommand();
Command sourceCommand();
Command paymentsCommand();
Command subscriptionsCommand();
Command setupCommand();
Command resendCommand();
Command reconcileCommand();
Command blockCommand();
Command unblockCommand();
Command courtesyCommand();
Command linkCommand();
Command unlinkCommand();
Command overviewCommand();
Command parkedCommand();
Command auditCommand();
Command incidentsCommand();
Command healthCommand();
Command resolveCommand();
Command reopenCommand();
Command outboxCommand();
Command runsCommand();
Command acknowledgeCommand();
Command exemptCommand();
Command noteCommand();
Command replyCommand();
Command escalateCommand();
Command escalationsCommand();

} // namespace readerdesk::cli
