{{about}}
//
// Keep this file and its .qsb files beside your QML, or list them all in your module. It needs Qt 6.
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
    {{loop_time}}
    signal finished()

    function play() { clock.restart() }

    {{properties}}

    NumberAnimation {
        id: clock
        target: root
        property: "time"
        from: 0
        // A loop's time goes on for about a day, so that a changed speed does not jump at each lap.
        to: root.loop ? root.duration * Math.ceil(86400 / root.duration) : root.duration
        duration: 1000 * to
        loops: root.loop ? Animation.Infinite : 1
        onFinished: root.finished()
    }

    {{nothing}}
    {{player}}
    {{passes}}
}
