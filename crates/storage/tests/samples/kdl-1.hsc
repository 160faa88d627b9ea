version 2
solve {
    puzzle id="ft_hypercube:3" version="0.1.0"
    solved true
    scramble "full" { twists "RO IUFR {2}UF"; }
    log {
        scramble
        start-solve time="2024-12-01T08:00:03.000Z" duration=3000
        twists "{2}UB IDBL RI"
        end-solve time="2024-12-01T08:00:09.000Z" duration=9000
    }
}
