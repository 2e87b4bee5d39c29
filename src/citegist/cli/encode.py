import typer

from citegist.cli.options import Device, EncoderName, LibraryFolder, Ray, opened


def command(
    context: typer.Context,
    library: LibraryFolder = None,
    encoder: EncoderName = None,
    device: Device = "cpu",
    ray: Ray = None,
) -> None:
    """Run the encoder over every paper, for `suggest --method dense`.

    The default suggestions do not need it. It can be stopped, and goes on where it stopped.

    \b
    Example:
      citegist encode
    """
    from citegist.cli.terminal import counted, say

    with opened(context, library, encoder, device, ray) as papers:
        papers.encode()
        say(f"Encoded {counted(len(papers), 'paper')}.")
