"""The app's own dark and light themes."""

from textual.theme import Theme

DARK = Theme(
    name="footlights",
    dark=True,
    primary="#e6b450",
    secondary="#b58ad6",
    accent="#e6b450",
    success="#7cc28a",
    warning="#e6a050",
    error="#ec6a72",
    foreground="#e8e2d8",
    background="#14111a",
    surface="#1c1824",
    panel="#2a2436",
    variables={
        "block-cursor-foreground": "#14111a",
        "scrollbar": "#453c58",
        "scrollbar-background": "#1c1824",
        "border-blurred": "#3a3349",
        "foreground-muted": "#a198ab",
    },
)

LIGHT = Theme(
    name="matinee",
    dark=False,
    primary="#96303f",
    secondary="#6a4c93",
    accent="#96303f",
    success="#2f7d45",
    warning="#a86410",
    error="#b8323c",
    foreground="#2b2530",
    background="#f0eade",
    surface="#fdfbf6",
    panel="#e3d9c6",
    variables={
        "block-cursor-foreground": "#fdfbf6",
        "scrollbar": "#cbbfa8",
        "scrollbar-background": "#fdfbf6",
        "border-blurred": "#cbbfa8",
        "foreground-muted": "#6e6573",
        "text-primary": "#96303f",
    },
)
