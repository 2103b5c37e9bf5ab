"""What a lesson can show: Plotly charts, the marks on them, and the blocks of the readout."""
