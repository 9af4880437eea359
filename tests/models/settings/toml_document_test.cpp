#include "models/settings/toml_document.h"
#include "tests/support/runner.h"

using namespace readerdesk;

class TomlDocumentTest : public QObject {
    Q_OBJECT

private slots:
    void changesOnlyWhatIsAsked_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QVariant>("value"); // None removes the key
        QTest::addColumn<QString>("after");
        const auto row = [](const char* name, const QString& before, const QString& key, const QVariant& value,
                            const QString& after) { QTest::newRow(name) << before << key << value << after; };
        row("a value", "# Top\n[z]\n  k  =  'old'  # Why\n[a]\nk = 1\n", "z.k", "new",
            "# Top\n[z]\n  k  =  \"new\"  # Why\n[a]\nk = 1\n");
        row("a number", "[a]\nk = 1_000 # Many\n", "a.k", 7, "[a]\nk = 7 # Many\n");
        row("a flag at the very end", "[a]\nk = false", "a.k", true, "[a]\nk = true\n");
        row("a long list", "k = [\n 'a',\n 'b',\n] # End\nz = 1\n", "k", QStringList{"c", "d"},
            "k = [\"c\", \"d\"] # End\nz = 1\n");
        row("a long text", "k = '''\nold\n'''\nz = 1\n", "k", "a\"\\\n", "k = \"a\\\"\\\\\\n\"\nz = 1\n");
        row("after wide letters", "a = { e = '😀é', k = 'é😀' } # É\n", "a.k", "ü",
            "a = { e = '😀é', k = \"ü\" } # É\n");
        row("Windows lines", "[a]\r\nk = 1\r\n", "a.k", 2, "[a]\r\nk = 2\r\n");
        row("a new Windows line", "[a]\r\nk = 1\r\n", "a.n", 2, "[a]\r\nk = 1\r\nn = 2\r\n");
        row("beside its siblings", "[a]\n  z = 1\n  b = [\n]\n\n# Next\n[c]\n", "a.k", 2,
            "[a]\n  z = 1\n  b = [\n]\n  k = 2\n\n# Next\n[c]\n");
        row("beside a dotted key", "[e]\n\"a\" . z = 1\n", "e.a.k", 2, "[e]\n\"a\" . z = 1\n\"a\" . k = 2\n");
        row("above dotted keys", "[e]\na.b.z = 1\n[e.a.c]\n", "e.a.k", 2, "[e]\na.b.z = 1\na.k = 2\n[e.a.c]\n");
        row("under a bare heading", "[a] # Empty\n[a.b]\nz = 1\n", "a.k", 2, "[a] # Empty\nk = 2\n[a.b]\nz = 1\n");
        row("a late heading", "[a.b]\nz = 1\n[a]\n", "a.k", 2, "[a.b]\nz = 1\n[a]\nk = 2\n");
        row("an implied table", "[a.b]\nz = 1\n", "a.k", 2, "[a.b]\nz = 1\n\n[a]\nk = 2\n");
        row("a new table", "z = 1\n", "e.é t.k", 2, "z = 1\n\n[e.\"é t\"]\nk = 2\n");
        row("the top", "# Of a\n[a]\n", "k", 2, "k = 2\n# Of a\n[a]\n");
        row("an empty file", "", "a.k", 2, "[a]\nk = 2\n");
        row("into braces", "e = {z = 1, b.c = 2} # Kept\n", "e.a.k", 3,
            "e = { z = 1, b = { c = 2 }, a = { k = 3 } } # Kept\n");
        row("remove a value", "# Kept\nk = [\n'a']\nz = 1\n", "k", {}, "# Kept\nz = 1\n");
        row("remove nothing", "z = 1\n", "a.k", {}, "z = 1\n");
        row("remove a table", "[e.a.x]\nk = 1\n# Of b\n[e.b]\nk = 2\n[e.a]\nd.k = 3\n", "e.a", {},
            "# Of b\n[e.b]\nk = 2\n");
        row("remove dotted keys", "[e]\na.k = 1\nb.k = 2\na.z = 3\n", "e.a", {}, "[e]\nb.k = 2\n");
        row("remove the last table", "z = 1\n[e.a]\nk = 1\n", "e.a", {}, "z = 1\n");
        row("remove from braces", "e = { a.k = 1, b = 2 }\n", "e.a", {}, "e = { b = 2 }\n");
    }

    void changesOnlyWhatIsAsked() {
        QFETCH(QString, before);
        QFETCH(QString, key);
        QFETCH(QVariant, value);
        TomlDocument document(before, "config.toml");
        if (value.isValid()) {
            document.set(key.split('.'), value);
        } else {
            document.remove(key.split('.'));
        }
        QTEST(document.text(), "after");
    }
};

READERDESK_TEST(TomlDocumentTest)
#include "toml_document_test.moc"
