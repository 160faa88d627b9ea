// Hyperspeedcube puzzle log
version 2
program name=Hyperspeedcube version="2.0.0"
solve {
    replay #true
    puzzle id=ft_cube:3 version="1.0.1"
    scramble 3 version=1 {
        twists "{1-2}R 2U' F2"
    }
    log {
        scramble time="2026-01-05T10:00:00.000Z"
        start-session time="2026-01-05T10:00:00.000Z"
        undo time="2026-01-05T10:00:01.000Z"
        click time="2026-01-05T10:00:02.000Z" layers=1 target=F
        start-solve time="2026-01-05T10:00:02.000Z" duration=2000
        twists F2
        click time="2026-01-05T10:00:02.500Z" layers=2 target=U
        twists "2U"
        twists "(L D) B"
        undo time="2026-01-05T10:00:03.000Z"
        undo time="2026-01-05T10:00:03.100Z"
        undo time="2026-01-05T10:00:03.200Z"
        redo time="2026-01-05T10:00:03.300Z"
        end-session time="2026-01-05T10:00:04.000Z"
        start-session time="2026-01-06T09:00:00.000Z"
        click time="2026-01-06T09:00:01.000Z" layers=3 target=R reverse=#true
        twists "{1-2}R'"
    }
}
