{{about}}
//
// Keep this file and its .qsb beside your QML, or list both in your module. It needs Qt 6.
//
//     {{type}} { anchors.fill: parent; {{example}}running: true }
//
// A picture is any item. It is hidden, and stretched over this one.
import QtQuick

Item {
    id: root

    // Set `running`, call play(), or bind `time` yourself. Times are in seconds.
    property alias running: clock.running
    property bool loop: {{loop}}
    readonly property real duration: {{duration}}
    property real time: 0
    signal finished()

    function play() { clock.restart() }

    {{properties}}

    NumberAnimation {
        id: clock
        target: root
        property: "time"
        from: 0
        to: root.duration
        duration: 1000 * root.duration
        loops: root.loop ? Animation.Infinite : 1
        onFinished: root.finished()
    }

    {{nothing}}
    {{player}}
    {{passes}}
}
