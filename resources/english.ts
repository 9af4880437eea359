<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
<context>
    <name>readerdesk</name>
    <message numerus="yes">
        <source>%Ln actions</source>
        <translation>
            <numerusform>%Ln action</numerusform>
            <numerusform>%Ln actions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln are not mended</source>
        <translation>
            <numerusform>%Ln is not mended</numerusform>
            <numerusform>%Ln are not mended</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln causes</source>
        <translation>
            <numerusform>%Ln cause</numerusform>
            <numerusform>%Ln causes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln changed after the preview, and stay open.</source>
        <translation>
            <numerusform>%Ln changed after the preview, and stays open.</numerusform>
            <numerusform>%Ln changed after the preview, and stay open.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln changes</source>
        <translation>
            <numerusform>%Ln change</numerusform>
            <numerusform>%Ln changes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln changes: %1.</source>
        <translation>
            <numerusform>%Ln change: %1.</numerusform>
            <numerusform>%Ln changes: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln checks found problems</source>
        <translation>
            <numerusform>%Ln check found a problem</numerusform>
            <numerusform>%Ln checks found problems</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln checks need a look</source>
        <translation>
            <numerusform>%Ln check needs a look</numerusform>
            <numerusform>%Ln checks need a look</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln entries</source>
        <translation>
            <numerusform>%Ln entry</numerusform>
            <numerusform>%Ln entries</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events</source>
        <translation>
            <numerusform>%Ln event</numerusform>
            <numerusform>%Ln events</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events are marked handled and have none.</source>
        <translation>
            <numerusform>%Ln event is marked handled and has none.</numerusform>
            <numerusform>%Ln events are marked handled and have none.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events are not resolved, so there is nothing to take back.</source>
        <translation>
            <numerusform>%Ln event is not resolved, so there is nothing to take back.</numerusform>
            <numerusform>%Ln events are not resolved, so there is nothing to take back.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events are still to resend or resolve</source>
        <translation>
            <numerusform>%Ln event is still to resend or resolve</numerusform>
            <numerusform>%Ln events are still to resend or resolve</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events arrived and had no effect</source>
        <translation>
            <numerusform>%Ln event arrived and had no effect</numerusform>
            <numerusform>%Ln events arrived and had no effect</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events arrived late</source>
        <translation>
            <numerusform>%Ln event arrived late</numerusform>
            <numerusform>%Ln events arrived late</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events from our index</source>
        <translation>
            <numerusform>%Ln event from our index</numerusform>
            <numerusform>%Ln events from our index</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events never arrived</source>
        <translation>
            <numerusform>%Ln event never arrived</numerusform>
            <numerusform>%Ln events never arrived</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events never reached the site</source>
        <translation>
            <numerusform>%Ln event never reached the site</numerusform>
            <numerusform>%Ln events never reached the site</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events of theirs are left out.</source>
        <translation>
            <numerusform>%Ln event of theirs is left out.</numerusform>
            <numerusform>%Ln events of theirs are left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events&apos; changes never reached the outbox</source>
        <translation>
            <numerusform>%Ln event&apos;s change never reached the outbox</numerusform>
            <numerusform>%Ln events&apos; changes never reached the outbox</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln fields</source>
        <translation>
            <numerusform>%Ln field</numerusform>
            <numerusform>%Ln fields</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln gaps</source>
        <translation>
            <numerusform>%Ln gap</numerusform>
            <numerusform>%Ln gaps</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln have access without paying.</source>
        <translation>
            <numerusform>%Ln has access without paying.</numerusform>
            <numerusform>%Ln have access without paying.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln held subscriptions wait for an engineer: %1.</source>
        <translation>
            <numerusform>%Ln held subscription waits for an engineer: %1.</numerusform>
            <numerusform>%Ln held subscriptions wait for an engineer: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln hours</source>
        <translation>
            <numerusform>%Ln hour</numerusform>
            <numerusform>%Ln hours</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln in the hour from %1</source>
        <translation>
            <numerusform>%Ln in the hour from %1</numerusform>
            <numerusform>%Ln in the hour from %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln incidents</source>
        <translation>
            <numerusform>%Ln incident</numerusform>
            <numerusform>%Ln incidents</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln incidents, all mended</source>
        <translation>
            <numerusform>%Ln incident, which is mended</numerusform>
            <numerusform>%Ln incidents, all mended</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln incidents, none of them mended</source>
        <translation>
            <numerusform>%Ln incident, which is not mended</numerusform>
            <numerusform>%Ln incidents, none of them mended</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln items</source>
        <translation>
            <numerusform>%Ln item</numerusform>
            <numerusform>%Ln items</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln courtesies that are to end</source>
        <translation>
            <numerusform>%Ln courtesy that is to end</numerusform>
            <numerusform>%Ln courtesies that are to end</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln linked customers</source>
        <translation>
            <numerusform>%Ln linked customer</numerusform>
            <numerusform>%Ln linked customers</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln live subscriptions</source>
        <translation>
            <numerusform>%Ln live subscription</numerusform>
            <numerusform>%Ln live subscriptions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln minutes</source>
        <translation>
            <numerusform>%Ln minute</numerusform>
            <numerusform>%Ln minutes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more are repaired: do this again for them.</source>
        <translation>
            <numerusform>%Ln more is repaired: do this again for it.</numerusform>
            <numerusform>%Ln more are repaired: do this again for them.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln of their readers are locked out now.</source>
        <translation>
            <numerusform>%Ln of their readers is locked out now.</numerusform>
            <numerusform>%Ln of their readers are locked out now.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln others had no effect</source>
        <translation>
            <numerusform>%Ln other had no effect</numerusform>
            <numerusform>%Ln others had no effect</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln outbox rows</source>
        <translation>
            <numerusform>%Ln outbox row</numerusform>
            <numerusform>%Ln outbox rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln readers</source>
        <translation>
            <numerusform>%Ln reader</numerusform>
            <numerusform>%Ln readers</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln readers are locked out still:</source>
        <translation>
            <numerusform>%Ln reader is locked out still:</numerusform>
            <numerusform>%Ln readers are locked out still:</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln readers are still locked out</source>
        <translation>
            <numerusform>%Ln reader is still locked out</numerusform>
            <numerusform>%Ln readers are still locked out</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln readers have paid and are locked out.</source>
        <translation>
            <numerusform>%Ln reader has paid and is locked out.</numerusform>
            <numerusform>%Ln readers have paid and are locked out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln readers&apos; access was wrong, and is mended.</source>
        <translation>
            <numerusform>%Ln reader&apos;s access was wrong, and is mended.</numerusform>
            <numerusform>%Ln readers&apos; access was wrong, and is mended.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln repairs in the last hour</source>
        <translation>
            <numerusform>%Ln repair in the last hour</numerusform>
            <numerusform>%Ln repairs in the last hour</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln requests</source>
        <translation>
            <numerusform>%Ln request</numerusform>
            <numerusform>%Ln requests</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln requests to Stripe</source>
        <translation>
            <numerusform>%Ln request to Stripe</numerusform>
            <numerusform>%Ln requests to Stripe</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln rows</source>
        <translation>
            <numerusform>%Ln row</numerusform>
            <numerusform>%Ln rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln rows are parked</source>
        <translation>
            <numerusform>%Ln row is parked</numerusform>
            <numerusform>%Ln rows are parked</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln rows have been resolved.</source>
        <translation>
            <numerusform>%Ln row has been resolved.</numerusform>
            <numerusform>%Ln rows have been resolved.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln scattered misses</source>
        <translation>
            <numerusform>%Ln scattered miss</numerusform>
            <numerusform>%Ln scattered misses</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln seconds</source>
        <translation>
            <numerusform>%Ln second</numerusform>
            <numerusform>%Ln seconds</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln selected</source>
        <translation>
            <numerusform>%Ln selected</numerusform>
            <numerusform>%Ln selected</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln subscriptions</source>
        <translation>
            <numerusform>%Ln subscription</numerusform>
            <numerusform>%Ln subscriptions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln subscriptions could not be verified at Stripe.</source>
        <translation>
            <numerusform>%Ln subscription could not be verified at Stripe.</numerusform>
            <numerusform>%Ln subscriptions could not be verified at Stripe.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln subscriptions differ in other ways.</source>
        <translation>
            <numerusform>%Ln subscription differs in other ways.</numerusform>
            <numerusform>%Ln subscriptions differ in other ways.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln subscriptions were compared with Stripe.</source>
        <translation>
            <numerusform>%Ln subscription was compared with Stripe.</numerusform>
            <numerusform>%Ln subscriptions were compared with Stripe.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln subscriptions whose first item has no plan</source>
        <translation>
            <numerusform>%Ln subscription whose first item has no plan</numerusform>
            <numerusform>%Ln subscriptions whose first item has no plan</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln that have just changed at Stripe are left out.</source>
        <translation>
            <numerusform>%Ln that has just changed at Stripe is left out.</numerusform>
            <numerusform>%Ln that have just changed at Stripe are left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln wait for an engineer.</source>
        <translation>
            <numerusform>%Ln waits for an engineer.</numerusform>
            <numerusform>%Ln wait for an engineer.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln were resolved already.</source>
        <translation>
            <numerusform>%Ln was resolved already.</numerusform>
            <numerusform>%Ln were resolved already.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Acknowledge %Ln holds</source>
        <translation>
            <numerusform>Acknowledge %Ln hold</numerusform>
            <numerusform>Acknowledge %Ln holds</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Acknowledged %Ln holds.</source>
        <translation>
            <numerusform>Acknowledged %Ln hold.</numerusform>
            <numerusform>Acknowledged %Ln holds.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>And %Ln more changes.</source>
        <translation>
            <numerusform>And %Ln more change.</numerusform>
            <numerusform>And %Ln more changes.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>At least %Ln of their readers are locked out now.</source>
        <translation>
            <numerusform>At least %Ln of their readers is locked out now.</numerusform>
            <numerusform>At least %Ln of their readers are locked out now.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Close %Ln escalations</source>
        <translation>
            <numerusform>Close the escalation</numerusform>
            <numerusform>Close %Ln escalations</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Closed %Ln escalations. Agents will see the outcome.</source>
        <translation>
            <numerusform>Closed %Ln escalation. Agents will see the outcome.</numerusform>
            <numerusform>Closed %Ln escalations. Agents will see the outcome.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The site applied all %Ln events.</source>
        <translation>
            <numerusform>The site applied the event.</numerusform>
            <numerusform>The site applied all %Ln events.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The site emitted %Ln rows for webhooks in the last 24 hours.</source>
        <translation>
            <numerusform>The site emitted %Ln row for webhooks in the last 24 hours.</numerusform>
            <numerusform>The site emitted %Ln rows for webhooks in the last 24 hours.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The site stored %Ln rows.</source>
        <translation>
            <numerusform>The site stored %Ln row.</numerusform>
            <numerusform>The site stored %Ln rows.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Copied %Ln rows</source>
        <translation>
            <numerusform>Copied %Ln row</numerusform>
            <numerusform>Copied %Ln rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>End %Ln exemptions</source>
        <translation>
            <numerusform>End %Ln exemption</numerusform>
            <numerusform>End %Ln exemptions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Every finding has been resolved, but %Ln readers are locked out</source>
        <translation>
            <numerusform>Every finding has been resolved, but %Ln reader is locked out</numerusform>
            <numerusform>Every finding has been resolved, but %Ln readers are locked out</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exempt %Ln subscriptions</source>
        <translation>
            <numerusform>Exempt %Ln subscription</numerusform>
            <numerusform>Exempt %Ln subscriptions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>For %Ln readers the records do not show whether it cost access.</source>
        <translation>
            <numerusform>For %Ln reader the records do not show whether it cost access.</numerusform>
            <numerusform>For %Ln readers the records do not show whether it cost access.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Held: %Ln</source>
        <translation>
            <numerusform>Held: %Ln</numerusform>
            <numerusform>Held: %Ln</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>It locked out %Ln readers.</source>
        <translation>
            <numerusform>It locked out %Ln reader.</numerusform>
            <numerusform>It locked out %Ln readers.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out %Ln rows that need a decision or a link.</source>
        <translation>
            <numerusform>Left out %Ln row that needs a decision or a link.</numerusform>
            <numerusform>Left out %Ln rows that need a decision or a link.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>No event is missing, and %Ln arrived late</source>
        <translation>
            <numerusform>No event is missing, and %Ln arrived late</numerusform>
            <numerusform>No event is missing, and %Ln arrived late</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Read %Ln events from Stripe</source>
        <translation>
            <numerusform>Read %Ln event from Stripe</numerusform>
            <numerusform>Read %Ln events from Stripe</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Reconcile %Ln readers</source>
        <translation>
            <numerusform>Reconcile %Ln reader</numerusform>
            <numerusform>Reconcile %Ln readers</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Reconcile %Ln readers…</source>
        <translation>
            <numerusform>Reconcile the reader…</numerusform>
            <numerusform>Reconcile %Ln readers…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Reopen %Ln events</source>
        <translation>
            <numerusform>Reopen %Ln event</numerusform>
            <numerusform>Reopen %Ln events</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Reopened %Ln events.</source>
        <translation>
            <numerusform>Reopened %Ln event.</numerusform>
            <numerusform>Reopened %Ln events.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Reopening puts %Ln events back in the queue.</source>
        <translation>
            <numerusform>Reopening puts %Ln event back in the queue.</numerusform>
            <numerusform>Reopening puts %Ln events back in the queue.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Resend %Ln events</source>
        <translation>
            <numerusform>Resend the event</numerusform>
            <numerusform>Resend %Ln events</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Resend %Ln events…</source>
        <translation>
            <numerusform>Resend the event…</numerusform>
            <numerusform>Resend %Ln events…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Resolve %Ln events</source>
        <translation>
            <numerusform>Resolve %Ln event</numerusform>
            <numerusform>Resolve %Ln events</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Resolved %Ln events.</source>
        <translation>
            <numerusform>Resolved %Ln event.</numerusform>
            <numerusform>Resolved %Ln events.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Resolving takes %Ln events off the queue, with your note. It changes nobody&apos;s access.</source>
        <translation>
            <numerusform>Resolving takes %Ln event off the queue, with your note. It changes nobody&apos;s access.</numerusform>
            <numerusform>Resolving takes %Ln events off the queue, with your note. It changes nobody&apos;s access.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Skipped %Ln subscriptions that have just changed at Stripe, or were left out.</source>
        <translation>
            <numerusform>Skipped %Ln subscription that has just changed at Stripe, or was left out.</numerusform>
            <numerusform>Skipped %Ln subscriptions that have just changed at Stripe, or were left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The %Ln changes made before that stay.</source>
        <translation>
            <numerusform>The %Ln change made before that stays.</numerusform>
            <numerusform>The %Ln changes made before that stay.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The map marks %Ln more clusters.</source>
        <translation>
            <numerusform>The map marks %Ln more cluster.</numerusform>
            <numerusform>The map marks %Ln more clusters.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The outbox never heard of %Ln that we repaired.</source>
        <translation>
            <numerusform>The outbox never heard of %Ln that we repaired.</numerusform>
            <numerusform>The outbox never heard of %Ln that we repaired.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The readers of %Ln incidents.</source>
        <translation>
            <numerusform>The readers of %Ln incident.</numerusform>
            <numerusform>The readers of %Ln incidents.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>“readerdesk resolve --repaired” resolves the %Ln repaired rows.</source>
        <translation>
            <numerusform>“readerdesk resolve --repaired” resolves the %Ln repaired row.</numerusform>
            <numerusform>“readerdesk resolve --repaired” resolves the %Ln repaired rows.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %Ln more, which --json and the exports list.</source>
        <translation>
            <numerusform>… and %Ln more, which --json and the exports list.</numerusform>
            <numerusform>… and %Ln more, which --json and the exports list.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events were not delivered</source>
        <translation>
            <numerusform>%Ln event was not delivered</numerusform>
            <numerusform>%Ln events were not delivered</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln subscription events</source>
        <translation>
            <numerusform>%Ln subscription event</numerusform>
            <numerusform>%Ln subscription events</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln further addresses or numbers in the text were not checked.</source>
        <translation>
            <numerusform>%Ln further address or number in the text was not checked.</numerusform>
            <numerusform>%Ln further addresses or numbers in the text were not checked.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The payments of %Ln further Stripe customers were not checked.</source>
        <translation>
            <numerusform>The payments of %Ln further Stripe customer were not checked.</numerusform>
            <numerusform>The payments of %Ln further Stripe customers were not checked.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln other Stripe customers who may be this reader were not checked.</source>
        <translation>
            <numerusform>%Ln other Stripe customer who may be this reader was not checked.</numerusform>
            <numerusform>%Ln other Stripe customers who may be this reader were not checked.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln further Stripe customers were not checked.</source>
        <translation>
            <numerusform>%Ln further Stripe customer was not checked.</numerusform>
            <numerusform>%Ln further Stripe customers were not checked.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The timeline shows %Ln earlier lockouts.</source>
        <translation>
            <numerusform>The timeline shows %Ln earlier lockout.</numerusform>
            <numerusform>The timeline shows %Ln earlier lockouts.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %Ln more, which “readerdesk subscriptions” lists.</source>
        <translation>
            <numerusform>… and %Ln more, which “readerdesk subscriptions” lists.</numerusform>
            <numerusform>… and %Ln more, which “readerdesk subscriptions” lists.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The site left %Ln events unfinished.</source>
        <translation>
            <numerusform>The site left %Ln event unfinished.</numerusform>
            <numerusform>The site left %Ln events unfinished.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>No profile could be drafted from this database&apos;s %Ln tables. A draft needs three things, tied together by foreign keys or by names such as user_id:</source>
        <translation>
            <numerusform>No profile could be drafted from this database&apos;s one table. A draft needs three things, tied together by foreign keys or by names such as user_id:</numerusform>
            <numerusform>No profile could be drafted from this database&apos;s %Ln tables. A draft needs three things, tied together by foreign keys or by names such as user_id:</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This login may not read %Ln of those tables. The database&apos;s owner can grant SELECT.</source>
        <translation>
            <numerusform>This login may not read one of the tables. The database&apos;s owner can grant SELECT.</numerusform>
            <numerusform>This login may not read %Ln of those tables. The database&apos;s owner can grant SELECT.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln readers have an email address.</source>
        <translation>
            <numerusform>%1 of %Ln reader has an email address.</numerusform>
            <numerusform>%1 of %Ln readers have an email address.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln ids look like Stripe&apos;s.</source>
        <translation>
            <numerusform>%1 of %Ln id looks like Stripe&apos;s.</numerusform>
            <numerusform>%1 of %Ln ids look like Stripe&apos;s.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Stripe knows %1 of %Ln ids.</source>
        <translation>
            <numerusform>Stripe knows %1 of %Ln id.</numerusform>
            <numerusform>Stripe knows %1 of %Ln ids.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln statuses are the same at Stripe.</source>
        <translation>
            <numerusform>%1 of %Ln status is the same at Stripe.</numerusform>
            <numerusform>%1 of %Ln statuses are the same at Stripe.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln statuses are words that Stripe uses.</source>
        <translation>
            <numerusform>%1 of %Ln status is a word that Stripe uses.</numerusform>
            <numerusform>%1 of %Ln statuses are words that Stripe uses.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln periods end when they do at Stripe.</source>
        <translation>
            <numerusform>%1 of %Ln period ends when it does at Stripe.</numerusform>
            <numerusform>%1 of %Ln periods end when they do at Stripe.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln periods end at a plausible time.</source>
        <translation>
            <numerusform>%1 of %Ln period ends at a plausible time.</numerusform>
            <numerusform>%1 of %Ln periods end at a plausible time.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln plans are the same at Stripe.</source>
        <translation>
            <numerusform>%1 of %Ln plan is the same at Stripe.</numerusform>
            <numerusform>%1 of %Ln plans are the same at Stripe.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln readers agree with Stripe.</source>
        <translation>
            <numerusform>%1 of %Ln reader agrees with Stripe.</numerusform>
            <numerusform>%1 of %Ln readers agree with Stripe.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Checks on %Ln readers</source>
        <translation>
            <numerusform>Checks on %Ln reader</numerusform>
            <numerusform>Checks on %Ln readers</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln repairs that a late event can undo</source>
        <translation>
            <numerusform>%Ln repair that a late event can undo</numerusform>
            <numerusform>%Ln repairs that a late event can undo</numerusform>
        </translation>
    </message>
</context>
</TS>
